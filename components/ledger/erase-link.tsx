import { Link } from "@/components/ui/link.tsx";
import type { Call } from "@/lib/approvals/call.ts";

/** The quiet way from the review pane. */
export function EraseLink({ call: { id, revision } }: { call: Call }) {
  if (revision === 0) return null;
  return (
    <p className="text-muted text-xs">
      <Link
        href={`/calls/${id}/revisions/${revision}#erase`}
        className="inline-block py-1 underline underline-offset-2"
      >
        Erase a secret from this call
      </Link>
    </p>
  );
}
