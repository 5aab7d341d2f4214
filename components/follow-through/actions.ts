"use server";

import type { Verdict } from "@/lib/approvals/states.ts";
import { type ActionResult, act, type Fields } from "@/lib/server/act.ts";
import { giveVerdict } from "@/lib/use-cases/calls/give-verdict.ts";
import { observeCall } from "@/lib/use-cases/calls/observe-call.ts";
import { blockTarget, unblockTarget } from "@/lib/use-cases/desk/do-not-contact.ts";
import { restOfPlan } from "@/lib/use-cases/follow-through/read-kill-check.ts";

const RESULTS: Record<Verdict, string> = {
  continue: "It keeps going, until its next check.",
  succeeded: "Recorded that it worked.",
  killed: "Killed. The agent is told to stop.",
};

export async function verdictAction(id: string, input: unknown): Promise<ActionResult<{ restOfPlan: number }>> {
  return act(async (context) => {
    const { call } = await giveVerdict(context, id, input);
    const rest = await restOfPlan(context, call);
    const offer = rest > 0 ? " You can stop the rest of its plan too." : "";
    return { message: RESULTS[call.verdict ?? "continue"] + offer, data: { restOfPlan: rest } };
  });
}

export async function observeAction(id: string, { note, amount, unit }: Fields): Promise<ActionResult> {
  return act(async (context) => {
    await observeCall(context, id, {
      note,
      amount: amount?.trim() ? Number(amount) : null,
      unit: unit?.trim() || null,
    });
    return { message: "Added the observation." };
  });
}

export async function blockAction(fields: Fields): Promise<ActionResult> {
  return act(async (context) => {
    await blockTarget(context, fields);
    return { message: "It is on the do-not-contact list. No call to it can be approved or claimed." };
  });
}

export async function unblockAction(target: string): Promise<ActionResult> {
  return act(async (context) => {
    await unblockTarget(context, { target });
    return { message: "Taken off the do-not-contact list." };
  });
}
