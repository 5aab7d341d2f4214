// What agents send to the evidence routes, and what they get back.
import * as z from "zod";
import { CARD_LIMITS, evidenceCardSchema } from "../connectors/evidence/card.ts";
import { listQuery } from "./requests.ts";

const callId = z.string().describe("The id that the server gave one of this agent's calls.");

export const addEvidenceRequest = z.strictObject({
  cards: z
    .array(z.unknown())
    .min(1)
    .max(CARD_LIMITS.cards)
    .describe("Each a connector_source_signal_v0 card, as in the source map's template, or a packet that holds one."),
  call: callId.nullish(),
});

export const addEvidenceResponse = z.object({
  ok: z.literal(true),
  ids: z.array(z.string()).describe("Each card's id, in the order given."),
  added: z.int().describe("How many were new. The rest were there already."),
  call: z.string().nullable(),
});

export const evidenceQuery = listQuery.pick({ cursor: true, limit: true }).extend({ call: callId.optional() });

export const evidenceListResponse = z.object({
  ok: z.literal(true),
  evidence: z.array(
    z.object({
      id: z.string(),
      added_at: z.string(),
      calls: z.array(z.string()).describe("Those of this agent's calls that it is on."),
      card: evidenceCardSchema,
    }),
  ),
  next_cursor: z.string().nullable(),
});

const cards = z.array(evidenceCardSchema);

export const briefResponse = z.object({
  ok: z.literal(true),
  schema_version: z.literal("connector_evidence_brief_v0"),
  generated_at: z.string(),
  card_count: z.int(),
  omitted_count: z.int().describe("Further cards that did not fit: the weakest, and of those the oldest."),
  claims: z
    .array(z.object({ claim: z.string(), maturity_score: evidenceCardSchema.shape.maturity_score, cards }))
    .describe("Cards that score 2 or 3, under each claim they support."),
  unclaimed: cards.describe("Cards that score 2 or 3 and state no claim."),
  watch: cards.describe("Cards that score 1."),
  noise_count: z.int(),
  stop_conditions: z.array(z.object({ connector_id: z.string(), conditions: z.array(z.string()) })),
  forbidden_next_actions: z.array(z.string()),
});

export type AddEvidenceResponse = z.infer<typeof addEvidenceResponse>;
export type EvidenceListResponse = z.infer<typeof evidenceListResponse>;
export type BriefResponse = z.infer<typeof briefResponse>;
