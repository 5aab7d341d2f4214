import * as z from "zod";
import { anyText, refusing, requiredText, sha256Hex, textProblem } from "../text/fields.ts";
import { CALL_LIMITS } from "./limits.ts";
import { targetProblem } from "./target.ts";

const field = requiredText(CALL_LIMITS.field);

export const targetSchema = field.check(refusing(targetProblem));

export const attachmentSchema = z.strictObject({
  name: requiredText(255).regex(/^(?!\.\.?$)[^/\\\p{Cc}]+$/u, "must be a file name, with no folder in it"),
  media_type: z.string().regex(/^[\w.+-]{1,100}\/[\w.+-]{1,100}$/, "must be a media type such as image/png"),
  size: z.int().min(0).max(CALL_LIMITS.attachmentBytes),
  sha256: sha256Hex,
});

function* textsIn(value: unknown): Generator<string> {
  if (typeof value === "string") yield value;
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    yield key;
    yield* textsIn(inner);
  }
}

// Each text alone, where no escape can hide a secret; then the whole, where a key can give one away.
const toolInputProblem = (input: object): string | null =>
  textProblem([...textsIn(input)].join("\n"), CALL_LIMITS.toolInput) ??
  textProblem(JSON.stringify(input), CALL_LIMITS.toolInput);

export const toolCallSchema = z.strictObject({
  name: requiredText(200),
  input: z.record(z.string(), z.json()).check(refusing(toolInputProblem)),
  cwd: anyText(4096).nullish(),
});

const REQUIRED_FIELDS = {
  connector_id: field,
  channel: field,
  sender_identity: field,
  target_ref: field,
  target_url_or_handle: targetSchema,
  message_text_or_signup_action: requiredText(CALL_LIMITS.message),
  success_metric: field,
  kill_condition: field,
};

/** What an operator approves, after the plan's defaults. An optional field is absent rather than empty. */
export const exactCallSchema = z.strictObject({
  ...REQUIRED_FIELDS,
  subject: anyText(CALL_LIMITS.field).optional(),
  attachments: z.array(attachmentSchema).optional(),
  tool_call: toolCallSchema.optional(),
});

/** What an agent gives. Whatever it leaves out comes from the plan. */
export const exactCallInputSchema = z
  .strictObject(REQUIRED_FIELDS)
  .partial()
  .extend({
    message_text_or_signup_action: REQUIRED_FIELDS.message_text_or_signup_action,
    subject: anyText(CALL_LIMITS.field).nullish(),
    attachments: z.array(z.unknown()).max(CALL_LIMITS.attachments).pipe(z.array(attachmentSchema)).nullish(),
    tool_call: toolCallSchema.nullish(),
  });

export type Attachment = z.infer<typeof attachmentSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;
export type ExactCall = z.infer<typeof exactCallSchema>;
export type ExactCallInput = z.infer<typeof exactCallInputSchema>;
