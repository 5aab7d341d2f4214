import { ask } from "../client/ask.ts";
import type { ClientOptions } from "../client/connection.ts";
import { GatebookError } from "../errors.ts";
import { type BuiltInRecall, builtInRecallSchema } from "./built-in.ts";
import { type RecallRequest, recallSearch } from "./recall-request.ts";

/** Recalls from the built-in provider, which lives in the running server. */
export async function askServer(
  request: RecallRequest,
  timeoutMs?: number,
  server: ClientOptions = {},
): Promise<BuiltInRecall> {
  const route = `/preferences?${recallSearch(request)}`;
  const packet = builtInRecallSchema.safeParse(await ask(server, "GET", route, { timeoutMs }));
  if (packet.success) return packet.data;
  throw new GatebookError(
    "unavailable",
    "The server's answer is not a recall. Restart it on this version of Gatebook.",
  );
}
