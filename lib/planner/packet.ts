import { describeIssue } from "../errors.ts";
import { type Projection, projectInvalidPlan, projectPlan } from "./projection.ts";
import type { Plan } from "./schema.ts";
import { entriesOf } from "./unchecked.ts";
import { PACKET_VERSION } from "./unwrap.ts";
import { checkPlan, type PlanOptions } from "./validate.ts";

const HEADER = {
  schema_version: PACKET_VERSION,
  mode: "value-connectors-plan",
  external_reads_performed: false,
  external_writes_performed: false,
  account_signup_performed: false,
  restricted_material_recorded: false,
  private_source_content_read: false,
  autopublish_allowed: false,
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

/** The packet for a bare plan or for the plan inside a packet, valid or not. */
export function planPacket(value: unknown, options: PlanOptions = {}): PlanPacket {
  const result = checkPlan(value, options);
  if (result.ok) {
    const { plan, warnings } = result;
    return { ok: true, ...HEADER, plan, projection: projectPlan(plan), validation: validation(plan, [], warnings, []) };
  }
  const errors = result.issues.map((issue) => (issue.path ? describeIssue(issue) : `The input ${issue.message}`));
  return {
    ok: false,
    ...HEADER,
    plan: null,
    projection: projectInvalidPlan(result.unchecked),
    validation: validation(result.unchecked, errors, [], result.privateKeys),
  };
}
