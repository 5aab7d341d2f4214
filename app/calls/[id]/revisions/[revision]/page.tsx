import { RevisionPage } from "@/components/approvals/revision-page.tsx";
import { found } from "@/lib/server/found.ts";
import { pageContext } from "@/lib/server/session.ts";
import { readRevision } from "@/lib/use-cases/screens/read-revision.ts";

export const metadata = { title: "Revision" };

export default async function Page({ params }: { params: Promise<{ id: string; revision: string }> }) {
  const { id, revision } = await params;
  return <RevisionPage revision={await found(readRevision(await pageContext(), id, Number(revision)))} />;
}
