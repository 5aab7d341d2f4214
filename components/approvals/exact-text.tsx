"use client";

import { memo, useRef } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { Marked, Plain } from "@/components/ui/plain.tsx";
import { findGaps, type Gap } from "@/lib/text/gaps.ts";
import { counted } from "@/lib/text/plural.ts";
import { reveal } from "@/lib/text/reveal.ts";

const LONG = { characters: 3000, lines: 40 };
const QUOTED_LENGTH = 200;

const widthOf = ({ blankLines, spaces }: Gap): number => blankLines * 80 + spaces;

export function HiddenCharacters({ text }: { text: string }) {
  const hidden = reveal(text).filter(({ mark }) => mark).length;
  if (hidden === 0) return null;
  return (
    <Notice tone="warn">
      <p>
        This text holds {counted(hidden, "hidden character")}, shown as marks. A reader will not see them, and they can
        change what a reader does see.
      </p>
    </Notice>
  );
}

/** A text as it would go out: plain, whole and unclipped, with a word about whatever a glance would miss. */
export const ExactText = memo(function ExactText({ text, mono = false }: { text: string; mono?: boolean }) {
  const tail = useRef<HTMLSpanElement>(null);
  const gaps = findGaps(text);
  const widest = gaps.reduce<Gap | undefined>(
    (wide, gap) => (wide && widthOf(wide) > widthOf(gap) ? wide : gap),
    undefined,
  );
  const isLong = text.length > LONG.characters || text.split("\n").length > LONG.lines;
  const cut = widest?.end ?? text.length;
  const rest = text.slice(cut);
  const jump = (label: string) => (
    <Button onClick={() => tail.current?.scrollIntoView({ block: "center" })}>{label}</Button>
  );

  return (
    <>
      <HiddenCharacters text={text} />
      {widest && (
        <Notice tone="warn" action={jump("Go to it")}>
          <p className="font-medium">
            More text follows{" "}
            {widest.blankLines > 1 ? counted(widest.blankLines, "blank line") : counted(widest.spaces, "space")}
            {gaps.length > 1 && `, the widest of ${gaps.length} such gaps`}:
          </p>
          <p>
            <Plain text={rest.slice(0, QUOTED_LENGTH).toWellFormed()} />
            {rest.length > QUOTED_LENGTH && "…"}
          </p>
        </Notice>
      )}
      {isLong && !widest && (
        <Notice action={jump("Go to its end")}>
          This text is long. All of it is below, and all of it would go out.
        </Notice>
      )}
      <div data-exact-text className={`verbatim ${mono ? "font-mono text-base" : "max-w-[75ch] text-lg leading-7"}`}>
        <Marked text={text.slice(0, cut)} />
        <span ref={tail}>
          <Marked text={rest} />
        </span>
      </div>
    </>
  );
});
