import { sql } from "kysely";
import type { StoredState } from "../approvals/states.ts";
import { batches } from "./batches.ts";
import type { Reader, Transaction } from "./store.ts";

/** Calls in each state, and the gated and safe calls of open plans. */
export type TallyName = StoredState | "open_gated" | "open_safe";
export type Tally = { agent: string; name: TallyName; count: number };

export async function addToTallies({ db }: Transaction, changes: Tally[]): Promise<void> {
  const sums = new Map<string, Tally>();
  for (const change of changes) {
    const key = `${change.name} ${change.agent}`;
    sums.set(key, { ...change, count: change.count + (sums.get(key)?.count ?? 0) });
  }
  for (const rows of batches([...sums.values()].filter(({ count }) => count !== 0))) {
    await db
      .insertInto("tallies")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["agent", "name"]).doUpdateSet({ count: sql`tallies.count + excluded.count` }),
      )
      .execute();
  }
}

/** Looks up one agent's totals, or everyone's. */
export async function readTallies({ db }: Reader, agent?: string): Promise<(name: TallyName) => number> {
  const rows = await db
    .selectFrom("tallies")
    .select(({ fn }) => ["name", fn.sum<number>("count").as("count")])
    .$if(agent !== undefined, (query) => query.where("agent", "=", agent ?? ""))
    .groupBy("name")
    .execute();
  return (name) => rows.find((row) => row.name === name)?.count ?? 0;
}
