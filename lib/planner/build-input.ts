// What people type to build a plan. Each fault is reported under its own field, so a form can show it there.
import * as z from "zod";
import { isBlank } from "../text/reveal.ts";
import { privateMaterialProblem } from "./public-safety.ts";
import { publicUrlProblem } from "./public-url.ts";
import { fitsIn, rule } from "./schema.ts";
import { valueProblem } from "./validate.ts";
import { CALL_DEFAULTS, CONNECTOR_KINDS, PLAN_LIMITS, SAMPLE_PLAN_ID, STAGES, VALUE_AXES } from "./vocabulary.ts";

const collapse = (text: string): string => text.trim().replace(/\s+/g, " ");
export const toId = (text: string): string => collapse(text).toLowerCase().replaceAll(" ", "_");

const textProblem = (text: string): string | null =>
  isBlank(text) ? "is required" : (privateMaterialProblem(text) ?? valueProblem(text));

const tooLong = (text: string, limit: number): string | null =>
  fitsIn(text, limit) ? null : `must have at most ${limit} characters`;

type Problem = (text: string) => string | null;

const collapsed = (problemWith: Problem) => z.string().overwrite(collapse).check(rule(problemWith));

const required = (problemWith?: Problem) => collapsed((text) => textProblem(text) ?? problemWith?.(text) ?? null);

/** A form sends an empty string for a field that was left alone. */
const optional = (problemWith?: Problem) =>
  collapsed((text) => (text === "" ? null : (textProblem(text) ?? problemWith?.(text) ?? null)))
    .nullish()
    .transform((text) => text || undefined);

const id = (limit: number) =>
  required((text) =>
    /[/\\<>`\p{Cc}\p{Cf}]/u.test(text)
      ? "must not hold / \\ < >, a backtick or a control character"
      : (textProblem(toId(text)) ?? tooLong(toId(text), limit)),
  ).transform(toId);

export const oneCallSchema = z.strictObject({
  // The plan id adds a stage and "_plan" to this, and has to fit the limit itself.
  connector_id: id(PLAN_LIMITS.id - "_external_write_request_plan".length),
  channel: required(),
  target_ref: required(),
  money_metric: required(),
  success_metric: required(),
  kill_condition: required(),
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
  brand: required((text) => tooLong(text, PLAN_LIMITS.id)),
  generated_at: required(timeProblem),
});

export const sampleOptionsSchema = buildOptionsSchema.extend({ scenario: id(PLAN_LIMITS.id).default(SAMPLE_PLAN_ID) });
