type Fields = Record<string, string | number | boolean | null | undefined>;

/** One JSON line on stderr. Pass ids and counts, never a text, a note, a query string or a token. */
export function log(level: "info" | "warn" | "error", event: string, fields: Fields = {}): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
}
