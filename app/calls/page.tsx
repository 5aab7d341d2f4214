import { SliceList } from "@/components/outcomes/slice-list.tsx";
import { queryOf, type SearchParams } from "@/components/ui/address.ts";
import { pageContext } from "@/lib/server/session.ts";
import { readSlice } from "@/lib/use-cases/outcomes/read-slice.ts";

export const metadata = { title: "Calls" };

export default async function CallsPage({ searchParams }: { searchParams: SearchParams }) {
  return <SliceList list={await readSlice(await pageContext(), await queryOf(searchParams))} />;
}
