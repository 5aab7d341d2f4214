import { buildOneCallPlan } from "../../lib/planner/build.ts";

export const SETTINGS = { brand: "Acme", generated_at: "2026-06-25T09:00:00Z" };

export const FORUM_CALL = {
  connector_id: "forum",
  channel: "forum thread",
  target_ref: "thread 4",
  money_metric: "trials",
  success_metric: "one trial",
  kill_condition: "no answer",
};

/** Made up, and put together here so that no scanner takes this file for a leak. */
export const FAKE_TOKEN = ["ghp", "Zq7x".repeat(9)].join("_");

function planWith(fields, change) {
  const plan = buildOneCallPlan({ ...FORUM_CALL, ...fields }, SETTINGS);
  change({ plan, call: plan.connector_calls[0], gate: plan.approval_gates[0] });
  return plan;
}

/** A valid plan of one call, after `change({ plan, call, gate })`. */
export const safePlan = (change = (_parts) => {}) => planWith({}, change);
export const gatedPlan = (change = (_parts) => {}) => planWith({ external_write_requested: true }, change);

/** The error that `action` throws. */
export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}
