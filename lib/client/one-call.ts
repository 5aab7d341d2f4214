import { GatebookError } from "../errors.ts";
import { isGated } from "../planner/gating.ts";
import { entriesOf, isRecord } from "../planner/unchecked.ts";
import { unwrapPlan } from "../planner/unwrap.ts";
import type { Proposal, Submission } from "./types.ts";

/** Files a draft under the plan's one gated call. Whatever else is wrong with the plan is the server's to say. */
export function oneCallSubmission({ plan, exact_call, preference_refs, key }: Proposal): Submission {
  const found = unwrapPlan(plan);
  if ("problem" in found) return { plan, key };

  const gated = entriesOf(found.plan, "connector_calls").filter(isRecord).filter(isGated);
  const [only, another] = gated;
  if (!only || another) {
    const next = another ? "Submit the plan alone, then request approval for each call." : "Submit the plan alone.";
    const message = `A text goes with a plan that has one gated call, and this has ${gated.length}. ${next}`;
    throw new GatebookError("invalid_input", message);
  }
  const callId = String(only.call_id);
  return {
    plan,
    key,
    exact_calls: { [callId]: exact_call },
    preference_refs: preference_refs && { [callId]: preference_refs },
  };
}
