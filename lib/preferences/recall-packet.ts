import { type Corpus, maintenanceGuidance } from "./inventory.ts";

export const RECALL_VERSION = "semantic_preference_recall_v0";

/** What a provider knows. The shape of an item is the provider's own affair. */
export type Answer<Item = Record<string, unknown>> = { items: Item[]; truncated: boolean; corpus_inventory: Corpus[] };

export const recallPacket = <const Status extends string, Rest>(
  surface: string | null,
  status: Status,
  rest: Rest,
) => ({
  ok: true as const,
  schema_version: RECALL_VERSION as typeof RECALL_VERSION,
  status,
  surface,
  ...rest,
});

export const completedRecall = <Item>(surface: string | null, { items, truncated, corpus_inventory }: Answer<Item>) =>
  recallPacket(surface, "completed", {
    items,
    truncated,
    corpus_inventory,
    maintenance_guidance: maintenanceGuidance(corpus_inventory),
  });
