import * as z from "zod";
import { append } from "../../store/append.ts";
import { currentPause } from "../../store/holds.ts";
import { optionalNote } from "../../text/fields.ts";
import { parseInput } from "../../text/parse.ts";
import { type Context, refuseAgents, stampOf } from "../context.ts";

const pauseSchema = z.object({ paused: z.boolean(), note: optionalNote });

/** While paused, every claim is refused and `should_run` is false. Approvals stay, and go on running out. */
export async function setPaused(context: Context, paused: boolean, reason: string | null = null): Promise<void> {
  refuseAgents(context);
  const { note } = parseInput(pauseSchema, { paused, note: reason }, "the pause");
  await context.store.write(async (transaction) => {
    if (paused === ((await currentPause(transaction)) !== null)) return;
    await append(transaction, stampOf(context), [paused ? { type: "paused", note } : { type: "resumed" }]);
  });
}
