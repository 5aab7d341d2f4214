"use server";

import type { State } from "@/lib/approvals/states.ts";
import { type ActionResult, act, type Fields } from "@/lib/server/act.ts";
import { decideCall } from "@/lib/use-cases/calls/decide-call.ts";
import { acknowledgeLateReceipt, recordReceipt } from "@/lib/use-cases/calls/record-receipt.ts";

const RESULTS: Partial<Record<State, string>> = {
  approved: "Approved. It can be sent once.",
  needs_revision: "Sent back to the agent, with your note.",
  denied: "Denied. The agent is told why.",
  revoked: "Revoked. It can no longer be sent.",
};

export async function decideAction(id: string, decision: unknown): Promise<ActionResult<{ revision: number }>> {
  return act(async (context) => {
    const { call } = await decideCall(context, id, decision);
    return { message: RESULTS[call.state] ?? "Decided.", data: { revision: call.revision } };
  });
}

export async function settleAction(
  id: string,
  revision: number,
  { outcome, url, note }: Fields,
): Promise<ActionResult> {
  return act(async (context) => {
    await recordReceipt(context, id, { outcome, revision, url: url?.trim() || null, note });
    return { message: outcome === "sent" ? "Recorded as sent." : "Recorded as not sent." };
  });
}

export async function acknowledgeAction(id: string): Promise<ActionResult> {
  return act(async (context) => {
    await acknowledgeLateReceipt(context, id);
    return { message: "Marked as seen." };
  });
}
