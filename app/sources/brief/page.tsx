import { Brief } from "@/components/sources/brief.tsx";
import { SourcesPage } from "@/components/sources/sources-page.tsx";
import { pageContext } from "@/lib/server/session.ts";
import { readBrief } from "@/lib/use-cases/evidence/read-evidence.ts";

export const metadata = { title: "Brief" };

export default async function BriefPage() {
  return (
    <SourcesPage tab="Brief">
      <Brief brief={await readBrief(await pageContext())} />
    </SourcesPage>
  );
}
