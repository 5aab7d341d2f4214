// What can hold back an approved call: the pause, and the do-not-contact list.

import { targetKey } from "../approvals/target.ts";
import { selectEach } from "./batches.ts";
import { precompiled } from "./precompiled.ts";
import type { Reader } from "./store.ts";

export type Pause = { at: string; by: string; note: string | null };
export type BlockedTarget = Pause & { target: string };

const selectPauses = precompiled((db) => db.selectFrom("pause").select("record").orderBy("seq", "desc"));

const selectBlocked = precompiled((db, keys) =>
  db.selectFrom("do_not_contact").select("target_key").where("target_key", "in", keys),
);

export async function currentPause(reader: Reader): Promise<Pause | null> {
  const [row] = await selectPauses(reader);
  return row ? JSON.parse(row.record) : null;
}

/** Those of the targets that are on the do-not-contact list, in any spelling. */
export async function blockedAmong(reader: Reader, targets: (string | null)[]): Promise<Set<string | null>> {
  const keys = new Map(targets.filter((target) => target !== null).map((target) => [target, targetKey(target)]));
  const rows = await selectEach(keys.values(), (batch) => selectBlocked(reader, batch));
  const blocked = new Set(rows.map((row) => row.target_key));
  return new Set([...keys].filter(([, key]) => blocked.has(key)).map(([target]) => target));
}

export async function blockedTargets({ db }: Reader): Promise<BlockedTarget[]> {
  const rows = await db.selectFrom("do_not_contact").select("record").orderBy("seq", "desc").execute();
  return rows.map(({ record }) => JSON.parse(record));
}
