import { TextArea, TextField } from "@/components/ui/field.tsx";
import type { Preference } from "@/lib/preferences/preference.ts";

/** The page's list of connector ids. A plan may name any other, so the field takes any. */
export const CONNECTOR_LIST = "known-connectors";

export function WordingFields({ preference }: { preference?: Preference }) {
  return (
    <>
      <TextArea
        required
        label="Preference"
        name="text"
        autoFocus={preference !== undefined}
        defaultValue={preference?.text}
        placeholder="Never call the trial free. Say that it lasts 14 days."
        areaClass="min-h-14"
      />
      <TextField
        label="Only for connector"
        name="connector_id"
        list={CONNECTOR_LIST}
        defaultValue={preference?.connector_id ?? ""}
        placeholder="All connectors"
        className="max-w-sm"
      />
    </>
  );
}
