type Value = string | number | null | undefined;

/** What Next gives a page. */
export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** The address's query, with the first value of each name. Empty ones, as a blank form field sends, are left out. */
export async function queryOf(searchParams: SearchParams): Promise<Record<string, string | undefined>> {
  const firsts = Object.entries(await searchParams).map(([name, value]) => [name, [value].flat()[0]]);
  return Object.fromEntries(firsts.filter(([, value]) => value));
}

/** A path with a query, leaving out what is empty. */
export function withQuery(path: string, query: Record<string, Value>): string {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}
