import { isGated } from "./gating.ts";
import type { Plan } from "./schema.ts";

/** What the operator should know about a valid plan. `brand` is the one they expect, if they have set one. */
export function planWarnings(plan: Plan, brand: string | undefined): string[] {
  const warnings: string[] = [];

  const planBrand = plan.brand_boundary.external_brand;
  const expected = brand?.trim();
  if (expected && planBrand.trim() !== expected) {
    warnings.push(`The plan speaks for the brand "${planBrand}", but yours is "${expected}".`);
  }

  const callsByGate = new Map<unknown, number>();
  for (const { approval_gate_id } of plan.connector_calls.filter(isGated)) {
    callsByGate.set(approval_gate_id, (callsByGate.get(approval_gate_id) ?? 0) + 1);
  }
  for (const { gate_id, status, exact_call_required } of plan.approval_gates) {
    const calls = callsByGate.get(gate_id) ?? 0;
    if (status !== "blocked_until_explicit_approval") {
      warnings.push(`Gate ${gate_id} arrived as ${status}. A status in a plan grants nothing, so it starts blocked.`);
    }
    if (calls > 1) warnings.push(`Gate ${gate_id} is shared by ${calls} calls. Each still needs its own approval.`);
    if (exact_call_required === false) {
      warnings.push(`Gate ${gate_id} has exact_call_required: false. Approval is for one exact call all the same.`);
    }
  }
  return warnings;
}
