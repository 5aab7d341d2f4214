import { targetKey } from "../../approvals/target.ts";
import type { LedgerEvent } from "../../ledger/events.ts";
import type { BlockedTarget, Pause } from "../holds.ts";
import type { Transaction } from "../store.ts";

function statementFor({ db }: Transaction, event: LedgerEvent): { execute(): Promise<unknown> } | undefined {
  const { seq, at } = event;
  const by = event.actor.name;
  switch (event.type) {
    case "paused":
      return db
        .insertInto("pause")
        .values({ seq, record: JSON.stringify({ at, by, note: event.note } satisfies Pause) });
    case "resumed":
      return db.deleteFrom("pause");
    case "agent_added":
      return db
        .insertInto("agents")
        .values({ name: event.agent, added_at: at, revoked_at: null })
        .onConflict((conflict) => conflict.column("name").doUpdateSet({ revoked_at: null }));
    case "agent_revoked":
      return db.updateTable("agents").set({ revoked_at: at }).where("name", "=", event.agent);
    case "operator_added":
      return db.insertInto("operators").values({ id: event.operator, seq, name: event.name, added_at: at });
    case "operator_renamed":
      return db.updateTable("operators").set({ name: event.name }).where("id", "=", event.operator);
    case "operator_removed":
      return db.updateTable("operators").set({ removed_at: at }).where("id", "=", event.operator);
    case "target_blocked": {
      const record = JSON.stringify({ target: event.target, at, by, note: event.note } satisfies BlockedTarget);
      return db.insertInto("do_not_contact").values({ target_key: targetKey(event.target), seq, record });
    }
    case "target_unblocked":
      return db.deleteFrom("do_not_contact").where("target_key", "=", targetKey(event.target));
    case "text_barred":
      return db.insertInto("barred_texts").values({ sha256: event.text_digest });
    default:
      return undefined;
  }
}

/** Who works here, and what holds calls back. */
export async function projectDesk(transaction: Transaction, events: LedgerEvent[]): Promise<void> {
  for (const event of events) await statementFor(transaction, event)?.execute();
}
