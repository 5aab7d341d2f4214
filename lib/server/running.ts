import type { Desk } from "../use-cases/context.ts";

/** `stopping` aborts when the server begins to stop. */
export type RunningDesk = Desk & { demo: boolean; stopping: AbortSignal };

// `serve` and the pages are separate bundles in one process, and this is all that they share.
const KEY = Symbol.for("gatebook.desk");
const shared = globalThis as { [KEY]?: RunningDesk };

export function shareDesk(desk: RunningDesk): void {
  shared[KEY] = desk;
}

export function runningDesk(): RunningDesk {
  const desk = shared[KEY];
  // Under a bare `next start` there would be no Host or Origin guard, so nothing is served at all.
  if (!desk) throw new Error("Start Gatebook with `npm start`, `npm run dev` or `gatebook serve`.");
  return desk;
}
