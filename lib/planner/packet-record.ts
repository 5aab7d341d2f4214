import { type Projection, projectInvalidPlan, projectPlan } from "./projection.ts";
import type { Plan } from "./schema.ts";
import { entriesOf, type Unchecked } from "./unchecked.ts";
import { NOTHING_DONE, PACKET_VERSION } from "./vocabulary.ts";

const HEADER = {
  schema_version: PACKET_VERSION,
  mode: "value-connectors-plan",
  ...NOTHING_DONE,
} as const;

export type Validation = {
  schema_version: "value_connector_plan_validation_v0";
  ok: boolean;
  errors: string[];
  warnings: string[];
  connector_call_count: number;
  approval_gate_count: number;
  raw_key_names: string[];
};

/** An invalid plan is never echoed: whatever made it invalid may be a secret. */
export type PlanPacket = typeof HEADER & { projection: Projection; validation: Validation } & (
    | { ok: true; plan: Plan }
    | { ok: false; plan: null }
  );

function validation(plan: unknown, errors: string[], warnings: string[], privateKeys: string[]): Validation {
  return {
    schema_version: "value_connector_plan_validation_v0",
    ok: errors.length === 0,
    errors,
    warnings,
    connector_call_count: entriesOf(plan, "connector_calls").length,
    approval_gate_count: entriesOf(plan, "approval_gates").length,
    raw_key_names: privateKeys,
  };
}

export function validPacket(plan: Plan, warnings: string[]): PlanPacket {
  return { ok: true, ...HEADER, plan, projection: projectPlan(plan), validation: validation(plan, [], warnings, []) };
}

export function invalidPacket(plan: Unchecked, errors: string[], privateKeys: string[]): PlanPacket {
  const projection = projectInvalidPlan(plan);
  return { ok: false, ...HEADER, plan: null, projection, validation: validation(plan, errors, [], privateKeys) };
}
