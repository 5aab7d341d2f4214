import type { ReactNode } from "react";
import { buttonClass } from "./button.tsx";
import { Link } from "./link.tsx";

type Step = { label: string; href: string } | false;

export function Pager({ back, forward, children }: { back: Step; forward: Step; children?: ReactNode }) {
  if (!back && !forward) return null;
  const stepLink = (step: Step) =>
    step && (
      <Link href={step.href} className={buttonClass()}>
        {step.label}
      </Link>
    );
  return (
    <nav aria-label="Pages" className="flex flex-wrap items-center justify-end gap-2">
      <p className="mr-auto text-muted tabular-nums">{children}</p>
      {stepLink(back)}
      {stepLink(forward)}
    </nav>
  );
}
