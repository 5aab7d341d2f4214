import { pageContext } from "@/lib/server/session.ts";
import { readKillCheck } from "@/lib/use-cases/follow-through/read-kill-check.ts";
import { readThread } from "@/lib/use-cases/follow-through/watch.ts";
import type { Review } from "@/lib/use-cases/screens/read-review.ts";
import { KillCheck } from "./kill-check.tsx";
import { Replies } from "./replies.tsx";

/** What became of a call that went out, or of a safe one. */
export async function FollowThrough({ review }: { review: Review }) {
  const { record } = review;
  if (record.state !== "safe" && !record.sent) return null;
  const context = await pageContext();
  const thread = await readThread(context, record);
  // Replies come first: they are evidence for the verdict.
  return (
    <>
      {thread && <Replies review={review} thread={thread} />}
      <KillCheck review={review} check={await readKillCheck(context, record)} />
    </>
  );
}
