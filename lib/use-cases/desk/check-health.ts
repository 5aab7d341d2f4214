import { ledgerHead } from "../../store/events.ts";
import type { Desk } from "../context.ts";

/** Resolves if the store can be read. Anyone may ask, so it tells nothing of what is there. */
export async function checkHealth({ store }: Desk): Promise<{ ok: true }> {
  await ledgerHead(store);
  return { ok: true };
}
