import type { Call } from "../../approvals/call.ts";
import type { LedgerEvent } from "../../ledger/events.ts";
import { loadCalls } from "../calls.ts";
import { allCallEvents } from "../events.ts";
import { type Filed, projectEventTerms } from "../projections/event-terms.ts";
import { eventOrNull } from "../replay.ts";
import { scanTable } from "../scan.ts";
import type { Reader } from "../store.ts";

/** The call with the target and sender that it had at this event. Nothing else that is indexed ever changes. */
async function callThen(reader: Reader, call: Call, { seq }: LedgerEvent): Promise<Call> {
  const request = (await allCallEvents(reader, call.id, "call_requested")).findLast((each) => each.seq <= seq);
  const { target_url, sender_identity } = call.intent;
  return { ...call, target: request?.target ?? target_url, sender: request?.sender ?? sender_identity };
}

/** Fills the index with the events that were stored before it. */
export async function indexOldEvents(reader: Reader): Promise<void> {
  for await (const rows of scanTable(reader, "events")) {
    const calls = await loadCalls(
      reader,
      rows.flatMap(({ call_id }) => call_id ?? []),
    );
    const filed: Filed[] = [];
    for (const row of rows) {
      const event = eventOrNull(row.body);
      const call = calls.find(({ id }) => id === row.call_id);
      if (event) filed.push({ event, row, call: call && (await callThen(reader, call, event)) });
    }
    await projectEventTerms(reader, filed);
  }
}
