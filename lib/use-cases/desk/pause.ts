import { append } from "../../store/append.ts";
import { currentPause } from "../../store/holds.ts";
import { type Context, refuseAgents, stampOf } from "../context.ts";

/** While paused, every claim is refused and `should_run` is false. Approvals stay, and go on running out. */
export async function setPaused(context: Context, paused: boolean, note: string | null = null): Promise<void> {
  refuseAgents(context);
  await context.store.write(async (transaction) => {
    if (paused === ((await currentPause(transaction)) !== null)) return;
    await append(transaction, stampOf(context), [paused ? { type: "paused", note } : { type: "resumed" }]);
  });
}
