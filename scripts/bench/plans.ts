import { type CallDraft, planRecord } from "../../lib/planner/records.ts";
import type { Plan } from "../../lib/planner/schema.ts";

const TOPICS = ["retries", "rollbacks", "time-outs", "secrets", "caching", "queues", "alerts"];
const CONNECTORS = ["community_channel", "botmail_identity", "social_browser_x"];

let made = 0;

export const targetOf = (number: number): string => `https://forum.example.com/t/${number}`;

function draft(number: number): CallDraft {
  return {
    call_id: `call_${number}`,
    gate_id: `gate_${number}`,
    connector_id: CONNECTORS[number % CONNECTORS.length] ?? "",
    connector_kind: "community_channel",
    channel: "Forum reply",
    stage: "external_write_request",
    target_ref: `a question about ${TOPICS[number % TOPICS.length]}`,
    target_url: targetOf(number),
    audience: "release engineers",
    value_axis: "demand",
    money_metric: "demo requests from the thread",
    success_metric: "one demo request",
    kill_condition: "no answer within 72 hours",
  };
}

/** Gated calls, each with a target of its own. They are numbered on from `first`. */
export function benchPlan(count: number, first = made): Plan {
  made = Math.max(made, first + count);
  const drafts = Array.from({ length: count }, (_, index) => draft(first + index));
  return planRecord(`bench_${first}`, "Answer open questions.", drafts, { brand: "Acme", generated_at: "2026-01-01" });
}

/** A plan with a text for every call. */
export function submission(count: number, first?: number) {
  const plan = benchPlan(count, first);
  const exacts = plan.connector_calls.map(({ call_id, target_ref }) => {
    const text = `Thanks for ${target_ref}. A failed step can be retried alone, so the rest of the pipeline is not run again. The guide is at https://acme.example/guides/${call_id}.`;
    return [call_id, { message_text_or_signup_action: text }] as const;
  });
  return { plan, exact_calls: Object.fromEntries(exacts) };
}
