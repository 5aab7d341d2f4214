import { ReviewPane } from "@/components/approvals/review-pane.tsx";
import { found } from "@/lib/server/found.ts";
import { pageContext } from "@/lib/server/session.ts";
import { readReview } from "@/lib/use-cases/screens/read-review.ts";

export const metadata = { title: "Review" };

export default async function CallPage({ params }: { params: Promise<{ id: string }> }) {
  const review = await found(readReview(await pageContext(), (await params).id));
  return <ReviewPane review={review} heading="h1" />;
}
