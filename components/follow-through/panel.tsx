import type { ReactNode } from "react";

type Props = { title: string; status: ReactNode; urgent: boolean; children: ReactNode };

/** A card of the review pane. Each child is one band of it. */
export function Panel({ title, status, urgent, children }: Props) {
  return (
    <section aria-label={title} className={`card divide-y *:px-4 *:py-3 ${urgent ? "border-warn/60" : ""}`}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <h2 className="font-semibold">{title}</h2>
        <p className="flex flex-wrap items-center gap-2 text-muted">{status}</p>
      </div>
      {children}
    </section>
  );
}
