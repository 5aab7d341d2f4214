/** A part of a document. Anything false or empty is left out. */
type Block = string | false | null | undefined;

export const blocks = (...parts: Block[]): string => parts.filter(Boolean).join("\n\n");

export const bullets = (lines: readonly Block[]): string =>
  lines.flatMap((line) => (line ? `- ${line}` : [])).join("\n");

/** A heading and its bullets, or nothing when there are none. */
export const section = (heading: string, lines: readonly Block[]): string =>
  lines.some(Boolean) ? blocks(heading, bullets(lines)) : "";

export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${amount} ${amount === 1 ? one : many}`;
