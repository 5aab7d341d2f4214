import { BadFilter, LedgerPage } from "@/components/ledger/ledger-page.tsx";
import { queryOf, type SearchParams } from "@/components/ui/address.ts";
import { isGatebookError } from "@/lib/errors.ts";
import { pageContext } from "@/lib/server/session.ts";
import { readLedger } from "@/lib/use-cases/ledger/read-ledger.ts";

export const metadata = { title: "Ledger" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  try {
    return <LedgerPage ledger={await readLedger(context, await queryOf(searchParams))} />;
  } catch (error) {
    if (isGatebookError(error) && error.code === "invalid_input") return <BadFilter issues={error.issues ?? []} />;
    throw error;
  }
}
