import { Checkbox, SelectField, TextField } from "@/components/ui/field.tsx";
import { ActionForm, Submit } from "@/components/ui/form.tsx";
import { optionsOf } from "@/components/ui/words.ts";
import { writeThrough } from "@/lib/connectors/catalog/plan-command.ts";
import { CALL_DEFAULTS, CONNECTOR_KINDS, STAGES, VALUE_AXES } from "@/lib/planner/vocabulary.ts";
import { buildAction } from "./actions.ts";
import { AgentField } from "./agent-field.tsx";

const GROUP = "card grid gap-4 p-4 sm:grid-cols-2";

/** Given a connector of the catalog that writes, it starts as a write through that one. */
export function BuildForm({ agents, connector }: { agents: string[]; connector?: string }) {
  const write = writeThrough(connector);
  return (
    <ActionForm action={buildAction} className="space-y-4">
      <div className={GROUP}>
        <h2 className="eyebrow col-span-full">What and where</h2>
        <TextField
          required
          label="Connector id"
          name="connector_id"
          placeholder="community_channel"
          defaultValue={write && connector}
        />
        <SelectField
          label="Connector kind"
          name="connector_kind"
          options={optionsOf(CONNECTOR_KINDS)}
          defaultValue={write?.kind ?? CALL_DEFAULTS.connector_kind}
        />
        <TextField required label="Channel" name="channel" placeholder="Forum reply" defaultValue={write?.channel} />
        <SelectField
          label="Stage"
          name="stage"
          options={optionsOf(STAGES)}
          defaultValue={write ? "external_write_request" : CALL_DEFAULTS.stage}
          hint="A write request or an account setup needs your approval."
        />
        <TextField required label="Target reference" name="target_ref" placeholder="The thread about flaky deploys" />
        <TextField label="Target URL (optional)" name="target_url" placeholder="https://forum.example.com/t/42" />
        <TextField label="Sender (optional)" name="sender_identity" placeholder="@acme_example" />
        <TextField label="Audience (optional)" name="audience" placeholder="Release engineers" />
        <Checkbox label="It reads from outside" name="external_read" />
        <Checkbox
          label="It asks to write outside, so it needs approval"
          name="external_write_requested"
          defaultChecked={Boolean(write)}
        />
      </div>
      <div className={GROUP}>
        <h2 className="eyebrow col-span-full">What it is worth</h2>
        <TextField required label="Money metric" name="money_metric" placeholder="Demo requests from the thread" />
        <SelectField
          label="Value axis"
          name="value_axis"
          options={optionsOf(VALUE_AXES)}
          defaultValue={CALL_DEFAULTS.value_axis}
        />
        <TextField required label="Success metric" name="success_metric" placeholder="One demo request" />
        <TextField required label="Kill condition" name="kill_condition" placeholder="No request within 72 hours" />
      </div>
      <AgentField agents={agents} />
      <Submit look="primary">Create plan</Submit>
    </ActionForm>
  );
}
