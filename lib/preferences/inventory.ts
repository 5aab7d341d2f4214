import * as z from "zod";
import { lowerSnake, sortedUnique, token } from "./fields.ts";

export const MAX_CORPORA = 20;
export const triggerSchema = z.enum(["explicit_feedback", "source_truth_changed"]);

const corpusSchema = z.object({
  corpus_id: lowerSnake,
  scope_ref: token,
  source_of_truth: token,
  write_actor_ref: token.nullish(),
  read_role: z.enum(["primary", "fallback", "reference"]),
  write_mode: z.enum(["read_only", "provider_managed"]),
  writeback_triggers: z.array(triggerSchema).default([]),
  closure_policy: z.enum(["none", "write_wait_l2_read_scoped_recall"]).default("none"),
});
export type Corpus = z.infer<typeof corpusSchema>;

export const inventorySchema = z
  .array(corpusSchema)
  .max(MAX_CORPORA)
  .refine((all) => new Set(all.map(({ corpus_id }) => corpus_id)).size === all.length, "repeats a corpus_id")
  .describe("The collections that the items came from.");

export const guidanceSchema = z
  .object({
    schema_version: z.literal("semantic_preference_maintenance_guidance_v0"),
    corpus_ids: z.array(lowerSnake),
    writeback_triggers: z.array(triggerSchema),
    closure_outcomes: z.array(z.enum(["verified", "no_write_rationale"])),
    completion: z.literal("provider_write_then_wait_l2_read_and_scoped_recall"),
  })
  .nullable()
  .describe("Which collections need upkeep, and when. Null if none is writable.");

export function maintenanceGuidance(inventory: Corpus[]): z.infer<typeof guidanceSchema> {
  const writable = inventory.filter(({ write_mode }) => write_mode === "provider_managed");
  if (writable.length === 0) return null;
  return {
    schema_version: "semantic_preference_maintenance_guidance_v0",
    corpus_ids: writable.map(({ corpus_id }) => corpus_id),
    writeback_triggers: sortedUnique(writable.flatMap(({ writeback_triggers }) => writeback_triggers)),
    closure_outcomes: ["verified", "no_write_rationale"],
    completion: "provider_write_then_wait_l2_read_and_scoped_recall",
  };
}
