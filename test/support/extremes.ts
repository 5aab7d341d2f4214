import { postPlan } from "./plans.ts";

/** A process that builds what it should have refused runs out of memory under this. */
export const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=256" };

/** Lists inside each other, `levels` deep. */
export const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));

/** The JSON text of a list that holds `entry` that many times. */
export const manyEntries = (entry, count) => `[${`${entry},`.repeat(count - 1)}${entry}]`;

/** A valid plan that takes exactly this many bytes as compact JSON. */
export function planOfSize(bytes) {
  const plan = { ...postPlan(), filler: [""] };
  const missing = bytes - JSON.stringify(plan).length;
  // With its quotes and its comma, each of these takes 1,000 bytes.
  const whole = Array(Math.floor(missing / 1000)).fill("a".repeat(997));
  return { ...plan, filler: [...whole, "a".repeat(missing % 1000)] };
}
