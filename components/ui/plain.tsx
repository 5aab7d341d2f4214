import { reveal } from "@/lib/text/reveal.ts";

// Past this, each mark as its own element would stall the page.
const MOST_STYLED_MARKS = 2000;

/** The text, with each hidden character as a mark. */
export function Marked({ text }: { text: string }) {
  const segments = reveal(text);
  if (segments.length > MOST_STYLED_MARKS)
    return segments.map(({ text, mark }) => (mark ? `[${mark}]` : text)).join("");
  return segments.map(({ text, mark }, index) =>
    mark ? (
      <mark
        key={index}
        dir="ltr"
        className="mx-px inline-block rounded bg-warn-soft px-1 font-mono text-[0.8em] text-warn ring-1 ring-warn/40"
      >
        {mark}
      </mark>
    ) : (
      text
    ),
  );
}

/** Any text that an agent or a person wrote, inside a line of ours. It cannot hide characters, or reorder our words. */
export function Plain({ text, className }: { text: string; className?: string }) {
  return (
    <bdi className={className}>
      <Marked text={text} />
    </bdi>
  );
}
