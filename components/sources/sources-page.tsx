import type { ReactNode } from "react";
import { Page } from "@/components/ui/page.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";

const TABS = {
  Catalog: "/sources",
  Probe: "/sources/probe",
  Evidence: "/sources/evidence",
  Brief: "/sources/brief",
};

export function SourcesPage({ tab, children }: { tab: keyof typeof TABS; children: ReactNode }) {
  const tabs = Object.entries(TABS).map(([label, href]) => ({ label, href, current: label === tab }));
  return (
    <Page
      title="Sources"
      lead="Where agents read and write, and what they have found. This screen fetches nothing until you ask."
    >
      <Tabs label="Sources" tabs={tabs} />
      {children}
    </Page>
  );
}
