"use server";

import { type ActionResult, act } from "@/lib/server/act.ts";
import { decideCall } from "@/lib/use-cases/calls/decide-call.ts";
import { giveVerdict } from "@/lib/use-cases/calls/give-verdict.ts";
import { setPaused } from "@/lib/use-cases/desk/pause.ts";

export async function decideAction(id: string, decision: unknown): Promise<ActionResult> {
  return act(async (context) => ({ message: (await decideCall(context, id, decision)).call.state }));
}

export async function verdictAction(id: string, verdict: unknown): Promise<ActionResult> {
  return act(async (context) => ({ message: (await giveVerdict(context, id, verdict)).call.state }));
}

export async function pauseAction(paused: boolean): Promise<ActionResult> {
  return act(async (context) => {
    await setPaused(context, paused);
    return { message: paused ? "Paused." : "Resumed." };
  });
}
