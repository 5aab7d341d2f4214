import type { EvidenceCard } from "../../connectors/evidence/card.ts";
import type { EventOf, LedgerEvent } from "../../ledger/events.ts";
import { sha256 } from "../../text/digest.ts";
import type { StoredCard } from "../evidence.ts";
import { loadPreferences, type StoredPreference } from "../preferences.ts";
import type { Transaction } from "../store.ts";
import { flag } from "../tables.ts";

async function addCard({ db }: Transaction, event: EventOf<"evidence_added">): Promise<void> {
  const { seq, at, evidence: id, call, agent } = event;
  const card = event.card as EvidenceCard;
  const record = JSON.stringify({ id, added_at: at, added_by: event.actor.name, card } satisfies StoredCard);
  await db
    .insertInto("evidence")
    .values({ seq, id, maturity: card.maturity_score, shared: flag(call === null), record })
    .onConflict((conflict) => (call ? conflict.doNothing() : conflict.column("id").doUpdateSet({ shared: 1 })))
    .execute();
  if (call && agent)
    await db.insertInto("evidence_uses").values({ seq, evidence_id: id, call_id: call, agent }).execute();
}

async function removeCard({ db }: Transaction, id: string): Promise<void> {
  await db.deleteFrom("evidence_uses").where("evidence_id", "=", id).execute();
  await db.deleteFrom("evidence").where("id", "=", id).execute();
}

const columnsOf = (preference: StoredPreference) => ({
  text_digest: sha256(preference.text),
  retired: flag(preference.retired_at !== null),
  record: JSON.stringify(preference),
});

async function addPreference({ db }: Transaction, event: EventOf<"preference_added">): Promise<void> {
  const { seq, at, preference: id, text, connector_id, call } = event;
  const times = { created_at: at, updated_at: at, retired_at: null };
  const columns = columnsOf({ id, text, connector_id, call, updated_by: event.actor.name, ...times });
  await db
    .insertInto("preferences")
    .values({ seq, id, ...columns })
    .execute();
}

async function changePreference(
  transaction: Transaction,
  { at, actor, preference: id }: Extract<LedgerEvent, { preference: string }>,
  change: Partial<StoredPreference>,
): Promise<void> {
  const [before] = await loadPreferences(transaction, [id]);
  if (!before) throw new Error(`${id} was never added`);
  const columns = columnsOf({ ...before, ...change, updated_at: at, updated_by: actor.name });
  await transaction.db.updateTable("preferences").set(columns).where("id", "=", id).execute();
}

function apply(transaction: Transaction, event: LedgerEvent): Promise<void> | undefined {
  switch (event.type) {
    case "evidence_added":
      return addCard(transaction, event);
    case "evidence_removed":
      return removeCard(transaction, event.evidence);
    case "preference_added":
      return addPreference(transaction, event);
    case "preference_edited":
      return changePreference(transaction, event, { text: event.text, connector_id: event.connector_id });
    case "preference_retired":
      return changePreference(transaction, event, { retired_at: event.at });
    case "preference_restored":
      return changePreference(transaction, event, { retired_at: null });
    default:
      return undefined;
  }
}

/** What agents draft from: evidence cards, and the operators' preferences. */
export async function projectKnowledge(transaction: Transaction, events: LedgerEvent[]): Promise<void> {
  for (const event of events) await apply(transaction, event);
}
