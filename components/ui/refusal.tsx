import type { Refused } from "@/lib/server/act.ts";
import { Notice } from "./notice.tsx";
import { Plain } from "./plain.tsx";

/** Why an action was refused, with each fault beside its path. */
export function Refusal({ error }: { error: Pick<Refused, "message" | "issues"> | null }) {
  if (!error) return null;
  // The message itself names the first fault.
  const issues = error.issues && error.issues.length > 1 ? error.issues : [];
  return (
    <Notice tone="danger" role="alert">
      <p>
        <Plain text={error.message} />
      </p>
      {issues.length > 0 && (
        <ul className="list-disc space-y-0.5 pl-4">
          {issues.map(({ path, message }) => (
            <li key={path + message}>
              <Plain text={path} className="font-mono text-[0.92em]" /> <Plain text={message} />
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
