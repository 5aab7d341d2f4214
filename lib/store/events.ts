import { EMPTY_HEAD, type Head } from "../ledger/chain.ts";
import { type Change, type EventOf, type LedgerEvent, readEvent } from "../ledger/events.ts";
import type { Reader } from "./store.ts";

export async function ledgerHead({ db }: Reader): Promise<Head> {
  const head = await db.selectFrom("events").select(["seq", "hash"]).orderBy("seq", "desc").limit(1).executeTakeFirst();
  return head ?? EMPTY_HEAD;
}

/** A call's latest events, oldest first. With `types`, only those. */
export async function callEvents<Type extends Change["type"] = LedgerEvent["type"]>(
  { db }: Reader,
  call: string,
  { limit, types }: { limit: number; types?: Type[] },
): Promise<EventOf<Type>[]> {
  const rows = await db
    .selectFrom("events")
    .select("body")
    .where("call_id", "=", call)
    .$if(types !== undefined, (query) => query.where("type", "in", types ?? []))
    .orderBy("seq", "desc")
    .limit(limit)
    .execute();
  return rows.reverse().map(({ body }) => readEvent(body) as EventOf<Type>);
}

export const allCallEvents = <Type extends Change["type"]>(reader: Reader, call: string, type: Type) =>
  callEvents(reader, call, { limit: Number.MAX_SAFE_INTEGER, types: [type] });
