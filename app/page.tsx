import { ReviewPane } from "@/components/approvals/review-pane.tsx";
import { AllClear } from "@/components/inbox/all-clear.tsx";
import { Desk } from "@/components/inbox/desk.tsx";
import { Summary } from "@/components/inbox/summary.tsx";
import { Welcome } from "@/components/inbox/welcome.tsx";
import { overviewOf } from "@/components/shell/overview.ts";
import { queryOf, type SearchParams } from "@/components/ui/address.ts";
import { ifFound } from "@/lib/server/found.ts";
import { pageContext } from "@/lib/server/session.ts";
import { readInbox } from "@/lib/use-cases/screens/read-inbox.ts";
import { readReview } from "@/lib/use-cases/screens/read-review.ts";

export default async function InboxPage({ searchParams }: { searchParams: SearchParams }) {
  const [context, query] = await Promise.all([pageContext(), queryOf(searchParams)]);
  const overview = await overviewOf(context);
  const inbox = await readInbox(context, query, overview);
  if (!inbox.hasPlans) return <Welcome command={context.command} />;

  const selected = query.call ?? inbox.first;
  const review = selected ? await ifFound(readReview(context, selected)) : null;
  return (
    <>
      <Summary overview={overview} oldest={inbox.oldest} />
      <Desk inbox={inbox} shown={review && { id: review.call.id, isNamed: query.call !== undefined }}>
        {review ? <ReviewPane review={review} heading="h2" /> : <AllClear waiting={overview.waiting} />}
      </Desk>
    </>
  );
}
