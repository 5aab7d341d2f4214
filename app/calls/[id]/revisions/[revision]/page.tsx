import { RevisionPage } from "@/components/approvals/revision-page.tsx";
import { found } from "@/lib/server/found.ts";
import { pageContext } from "@/lib/server/session.ts";
import { readErasable } from "@/lib/use-cases/ledger/erasable.ts";
import { readRevision } from "@/lib/use-cases/screens/read-revision.ts";

export const metadata = { title: "Revision" };

export default async function Page({ params }: { params: Promise<{ id: string; revision: string }> }) {
  const { id, revision } = await params;
  const context = await pageContext();
  const shown = await found(readRevision(context, id, Number(revision)));
  return <RevisionPage revision={shown} erasable={await readErasable(context, id, shown.revision)} />;
}
