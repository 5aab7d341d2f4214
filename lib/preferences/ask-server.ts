import { findConnection } from "../client/connection.ts";
import { send } from "../client/http.ts";
import { GatebookError } from "../errors.ts";
import { type BuiltInRecall, builtInRecallSchema } from "./built-in.ts";
import { type RecallRequest, recallSearch } from "./recall-request.ts";

/** Recalls from the built-in provider, which lives in the running server. */
export async function askServer(request: RecallRequest, timeoutMs?: number): Promise<BuiltInRecall> {
  const path = `/api/v1/preferences?${recallSearch(request)}`;
  const packet = builtInRecallSchema.safeParse(await send(findConnection(), { method: "GET", path, timeoutMs }));
  if (packet.success) return packet.data;
  throw new GatebookError(
    "unavailable",
    "The server's answer is not a recall. Restart it on this version of Gatebook.",
  );
}
