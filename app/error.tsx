"use client";

import { Button } from "@/components/ui/button.tsx";
import { Page } from "@/components/ui/page.tsx";

export default function ErrorPage() {
  return (
    <Page
      title="This page could not be shown"
      lead="Nothing was decided or changed by this. The terminal where Gatebook runs says why, such as a database that cannot be reached."
    >
      <Button look="primary" onClick={() => location.reload()}>
        Try again
      </Button>
    </Page>
  );
}
