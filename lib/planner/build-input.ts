// What people type to build a plan. Each fault is reported under its own field, so a form can show it there.
import * as z from "zod";
import { isBlank } from "../text/reveal.ts";
import { privateMaterialProblem } from "./public-safety.ts";
import { publicUrlProblem } from "./public-url.ts";
import { fitsIn, rule } from "./schema.ts";
import { valueProblem } from "./validate.ts";
import { CALL_DEFAULTS, CONNECTOR_KINDS, PLAN_LIMITS, STAGES, VALUE_AXES } from "./vocabulary.ts";

const collapse = (text: string): string => text.trim().replace(/\s+/g, " ");
const toId = (text: string): string => text.toLowerCase().replaceAll(" ", "_");

const textProblem = (text: string): string | null =>
  isBlank(text) ? "is required" : (privateMaterialProblem(text) ?? valueProblem(text));

const tooLong = (text: string, limit: number): string | null =>
  fitsIn(text, limit) ? null : `must have at most ${limit} characters`;

// The plan id is the connector's id, a stage and "_plan", and has to fit the id limit itself.
const CONNECTOR_ID_LIMIT = PLAN_LIMITS.id - "_external_write_request_plan".length;

function idProblem(text: string): string | null {
  if (/[/\\<>`\p{Cc}\p{Cf}]/u.test(text)) return "must not hold / \\ < >, a backtick or a control character";
  return textProblem(toId(text)) ?? tooLong(toId(text), CONNECTOR_ID_LIMIT);
}

const typed = (problemWith: (text: string) => string | null = () => null) =>
  z
    .string()
    .overwrite(collapse)
    .check(rule((text) => textProblem(text) ?? problemWith(text)));

/** A form sends an empty string for a field that was left alone. */
const optional = (problemWith: (text: string) => string | null = () => null) =>
  z
    .string()
    .overwrite(collapse)
    .check(rule((text) => (text === "" ? null : (textProblem(text) ?? problemWith(text)))))
    .nullish()
    .transform((text) => text || undefined);

export const oneCallSchema = z.strictObject({
  connector_id: typed(idProblem).transform(toId),
  channel: typed(),
  target_ref: typed(),
  money_metric: typed(),
  success_metric: typed(),
  kill_condition: typed(),
  connector_kind: z.enum(CONNECTOR_KINDS).default(CALL_DEFAULTS.connector_kind),
  stage: z.enum(STAGES).default(CALL_DEFAULTS.stage),
  value_axis: z.enum(VALUE_AXES).default(CALL_DEFAULTS.value_axis),
  target_url: optional(publicUrlProblem),
  audience: optional(),
  sender_identity: optional(),
  external_read: z.boolean().optional(),
  external_write_requested: z.boolean().optional(),
});

const ISO_TIME = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d)/;
const timeProblem = (text: string): string | null =>
  ISO_TIME.test(text) && !Number.isNaN(Date.parse(text)) ? null : "must be a time such as 2026-06-25T09:00:00Z";

export const buildOptionsSchema = z.object({
  brand: typed((text) => tooLong(text, PLAN_LIMITS.id)),
  generated_at: typed(timeProblem),
});
