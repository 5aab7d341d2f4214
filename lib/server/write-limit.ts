import { GatebookError } from "../errors.ts";
import { MINUTE } from "../text/duration.ts";

const windows = new Map<string, { endsAt: number; writes: number }>();

/** Counts one write by an agent, in the minute that began with its first. Each server counts for itself. */
export function countWrite(agent: string, limit: number, now = Date.now()): void {
  const current = windows.get(agent);
  const window = current && current.endsAt > now ? current : { endsAt: now + MINUTE, writes: 0 };
  windows.set(agent, window);
  if (++window.writes <= limit) return;

  const seconds = Math.ceil((window.endsAt - now) / 1000);
  const message = `This agent has made its ${limit} writes for this minute. Try again in ${seconds} seconds.`;
  throw new GatebookError("rate_limited", message);
}
