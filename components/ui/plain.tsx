import { Fragment, type ReactNode } from "react";
import { reveal, revealed } from "@/lib/text/reveal.ts";

// Past this, each mark as its own element would stall the page.
const MOST_STYLED_MARKS = 2000;

const LONG_RUN = /(\S{200}(?=[\p{L}\p{N}\p{P}]))/u;

/** A browser takes seconds to wrap one very long word, and no time once it is told where it may. */
const breakable = (text: string): ReactNode[] =>
  text.split(LONG_RUN).map((part, index) =>
    index % 2 ? (
      <Fragment key={index}>
        {part}
        <wbr />
      </Fragment>
    ) : (
      part
    ),
  );

/** The text, with each hidden character as a mark. */
export function Marked({ text }: { text: string }) {
  const segments = reveal(text);
  if (segments.length > MOST_STYLED_MARKS) return breakable(revealed(text));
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
      breakable(text)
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
