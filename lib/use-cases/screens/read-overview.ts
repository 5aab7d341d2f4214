import { type Lane, OPERATOR_LANES } from "../../approvals/lanes.ts";
import { ledgerHead } from "../../store/events.ts";
import { currentPause, type Pause } from "../../store/holds.ts";
import { countLane } from "../../store/inbox.ts";
import { readTallies } from "../../store/tallies.ts";
import { loadPace } from "../../store/watches.ts";
import { type Context, requireOperator } from "../context.ts";

export type Overview = {
  /** Calls that need an operator. */
  waiting: number;
  lanes: Record<Lane, number>;
  /** Across the plans that are still open. */
  gated: number;
  safe: number;
  pause: Pause | null;
  /** Differs whenever a page would: after any event or check for replies, and when the clock moves a call to another lane. */
  marker: string;
};

/** What every page's header shows. It costs the same however long the history is. */
export async function readOverview(context: Context): Promise<Overview> {
  requireOperator(context);
  const { store } = context;
  const now = context.now();
  // Read first, so that a commit during the other reads makes the marker look old, and never new.
  const { seq } = await ledgerHead(store);
  const { reads } = await loadPace(store);
  const tally = await readTallies(store);
  const count = (lane: Lane) => countLane(store, lane, {}, now);

  const [unconfirmed, cleared] = [await count("unconfirmed"), await count("cleared")];
  const withAgents =
    tally("needs_revision") + tally("approved") + tally("revoked") + tally("failed") + tally("claimed");
  const lanes = {
    unconfirmed,
    late: await count("late"),
    decisions: tally("pending") + tally("awaiting_text"),
    checks: await count("checks"),
    replies: await count("replies"),
    cleared,
    agents: withAgents - cleared - unconfirmed,
  };
  return {
    waiting: OPERATOR_LANES.reduce((sum, lane) => sum + lanes[lane], 0),
    lanes,
    gated: tally("open_gated"),
    safe: tally("open_safe"),
    pause: await currentPause(store),
    marker: [seq, reads, ...Object.values(lanes)].join("."),
  };
}
