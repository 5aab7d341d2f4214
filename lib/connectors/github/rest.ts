import * as z from "zod";
import { repositoryOf, type ThreadRef } from "./address.ts";
import { ReadStopped } from "./failure.ts";
import type { Transport } from "./transport.ts";

/** Earlier answers by address. `data` has passed through an allowlist, so it holds no body. */
export const savedAnswers = z.record(
  z.string(),
  z.object({ etag: z.string(), next: z.string().nullable(), data: z.unknown() }),
);
export type SavedAnswers = z.infer<typeof savedAnswers>;

const PAGE_SIZE = 100;
const MAX_PAGES = 50;

const repository = z.object({ private: z.boolean(), full_name: z.string().optional() });

/** Only what `schema` names survives. */
export function allowlisted<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data);
  if (!result.success) throw new ReadStopped("bad_response");
  return result.data;
}

function nextLink(header: unknown): string | null {
  const links = String(header ?? "").matchAll(/<([^<>]*)>; ?rel="next"/g);
  return links.next().value?.[1] ?? null;
}

/** Conditional reads of the REST API. `saved` collects what a later read should get as `earlier`. */
export function restOver(transport: Transport, hasToken: boolean, earlier: SavedAnswers = {}) {
  const saved: SavedAnswers = {};
  const confirmed = new Set<string>();

  async function get<T>(url: string, schema: z.ZodType<T>): Promise<{ data: T; next: string | null }> {
    const known = schema.safeParse(earlier[url]?.data).success ? earlier[url] : undefined;
    const answer = await transport.send({ method: "GET", url, headers: known ? { "if-none-match": known.etag } : {} });
    const { etag, next, data } =
      answer.status === 304 && known
        ? known
        : { etag: answer.headers.etag, next: nextLink(answer.headers.link), data: answer.data };
    const page = { data: allowlisted(schema, data), next };
    // A full last page keeps its ETag when the next entry opens a new page, so its 304 would hide that entry.
    const mayOverflow = next === null && Array.isArray(page.data) && page.data.length >= PAGE_SIZE;
    if (etag && !mayOverflow) saved[url] = { ...page, etag: String(etag) };
    return page;
  }

  async function list<T>(path: string, query: Record<string, string>, entry: z.ZodType<T>) {
    const pages: T[][] = [];
    const visited = new Set<string>();
    let url: string | null = `${path}?${new URLSearchParams({ per_page: String(PAGE_SIZE), ...query })}`;
    while (url !== null) {
      if (visited.has(url)) throw new ReadStopped("bad_response");
      if (visited.add(url).size > MAX_PAGES) throw new ReadStopped("too_long");
      const page: { data: T[]; next: string | null } = await get(url, z.array(entry));
      pages.push(page.data);
      url = page.next;
    }
    return pages;
  }

  /** A token also opens private repositories, and Gatebook reports on public ones only. */
  async function confirmPublic(place: Pick<ThreadRef, "owner" | "repo">): Promise<void> {
    const name = repositoryOf(place);
    if (!hasToken || confirmed.has(name.toLowerCase())) return;
    const { data } = await get(`repos/${name}`, repository);
    if (data.private) throw new ReadStopped("missing_or_private");
    for (const known of [name, data.full_name ?? name]) confirmed.add(known.toLowerCase());
  }

  return { get, list, confirmPublic, saved };
}

export type Rest = ReturnType<typeof restOver>;
