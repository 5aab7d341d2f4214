import { Fact, Facts } from "@/components/ui/facts.tsx";
import { Plain } from "@/components/ui/plain.tsx";
import { plannedFields } from "@/lib/approvals/defaults.ts";
import { disguisedHost } from "@/lib/text/links.ts";
import type { Review } from "@/lib/use-cases/screens/read-review.ts";
import { TrueHost } from "./links-found.tsx";

/** The fields that an approval binds besides the text, each with what the plan said if that differs. */
export function CallFacts({ review: { call, record }, editing }: { review: Review; editing: boolean }) {
  const { intent } = record;
  const planned = plannedFields(intent);
  const given = call.exact_call ?? {
    ...planned,
    target_url_or_handle: record.target ?? "",
    sender_identity: record.sender ?? "",
  };

  const fact = (label: string, field: keyof typeof planned) =>
    given[field] && (
      <Fact label={label}>
        <Plain text={given[field]} />
        {(field === "target_url_or_handle" || field === "sender_identity") && (
          <TrueHost host={disguisedHost(given[field])} />
        )}
        {planned[field] && planned[field] !== given[field] && (
          <span className="mt-0.5 block w-fit rounded bg-warn-soft px-1.5 py-0.5 text-warn text-xs">
            Differs from the plan, which said: <Plain text={planned[field]} />
          </span>
        )}
      </Fact>
    );

  return (
    <div className="grid gap-x-8 gap-y-1.5 md:grid-cols-2">
      <Facts>
        <Fact label="Money">
          <Plain text={intent.money_metric} />
        </Fact>
        {fact("Success", "success_metric")}
        {fact("Kill if", "kill_condition")}
        {fact("About", "target_ref")}
      </Facts>
      <Facts>
        {!editing && fact("Target", "target_url_or_handle")}
        {!editing && fact("Sender", "sender_identity")}
        {fact("Channel", "channel")}
        {fact("Connector", "connector_id")}
      </Facts>
    </div>
  );
}
