import { buildOneCallPlan } from "../../lib/planner/build.ts";

const OPTIONS = { brand: "Acme", generated_at: "2026-06-01T09:00:00Z" };
let made = 0;

/** A plan with one gated call. Each is unlike the last, so none is taken for a duplicate. */
export const postPlan = (overrides = {}) =>
  buildOneCallPlan(
    {
      connector_id: "forum",
      connector_kind: "community_channel",
      stage: "external_write_request",
      channel: "Forum reply",
      target_ref: `thread ${++made}`,
      target_url: `https://forum.example.com/t/${made}`,
      sender_identity: "@acme_example",
      money_metric: "demo requests from the thread",
      success_metric: "one demo request",
      kill_condition: "no answer within 72 hours",
      ...overrides,
    },
    OPTIONS,
  );

export const safePlan = (overrides = {}) => postPlan({ stage: "monitor", channel: "Forum thread", ...overrides });

/** A plan of `count` gated calls, with the ids call_0, call_1 and so on. */
export function widePlan(count, overrides = {}) {
  const plan = postPlan(overrides);
  const [call] = plan.connector_calls;
  const [gate] = plan.approval_gates;
  const indexes = Array.from({ length: count }, (_, index) => index);
  return {
    ...plan,
    connector_calls: indexes.map((index) => ({
      ...call,
      call_id: `call_${index}`,
      approval_gate_id: `gate_${index}`,
      target_url: `${call.target_url}-${index}`,
    })),
    approval_gates: indexes.map((index) => ({ ...gate, gate_id: `gate_${index}` })),
  };
}

export const exact = (text = "Hello", more = {}) => ({ message_text_or_signup_action: text, ...more });

/** The body of a submission that leaves one call pending. */
export function submission(text = "Hello", more = {}, overrides = {}) {
  const plan = postPlan(overrides);
  return { plan, exact_calls: { [plan.connector_calls[0].call_id]: exact(text, more) } };
}

/** Submits one pending call through a route, and resolves to it. */
export async function submitCall(api, ...args) {
  const answer = await api("POST", "/plans", submission(...args));
  if (!answer.ok) throw new Error(answer.error.message);
  return answer.plan.calls[0];
}
