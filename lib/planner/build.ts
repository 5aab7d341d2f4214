import type * as z from "zod";
import { parseInput } from "../text/parse.ts";
import { buildOptionsSchema, oneCallSchema } from "./build-input.ts";
import { type BuildOptions, planRecord } from "./records.ts";
import type { Plan } from "./schema.ts";

export { DEFAULT_BRAND } from "./vocabulary.ts";

export type OneCallInput = z.input<typeof oneCallSchema>;

/** A plan of one call, from a `OneCallInput`. Throws a `GatebookError` whose issue paths are that input's keys. */
export function buildOneCallPlan(input: unknown, options: BuildOptions): Plan {
  const call = parseInput(oneCallSchema, input, "the call");
  const call_id = `${call.connector_id}_${call.stage}`;
  return planRecord(
    `${call_id}_plan`,
    "Set out one external call for review before it is made.",
    [{ ...call, call_id, gate_id: "gate_requested_connector_call" }],
    parseInput(buildOptionsSchema, options, "the plan's settings"),
  );
}
