"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button.tsx";
import { ActionForm, Submit } from "@/components/ui/form.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Plain } from "@/components/ui/plain.tsx";
import { Time } from "@/components/ui/time.tsx";
import { useHydrated } from "@/components/ui/use-hydrated.ts";
import type { PreferencesScreen } from "@/lib/use-cases/preferences/read-preferences.ts";
import { editPreferenceAction, restorePreferenceAction, retirePreferenceAction } from "./actions.ts";
import { WordingFields } from "./wording-fields.tsx";

type Row = PreferencesScreen["preferences"][number];

function Editor({ seen, onClose }: { seen: Row; onClose: () => void }) {
  return (
    <ActionForm
      action={(fields) => editPreferenceAction(seen.id, { ...fields, updated_at: seen.updated_at })}
      onDone={onClose}
    >
      <WordingFields preference={seen} />
      <div className="flex gap-2">
        <Submit look="primary">Save</Submit>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </ActionForm>
  );
}

export function PreferenceRow({ preference, remark }: { preference: Row; remark?: string | undefined }) {
  // The preference as it was when editing began, which a live update leaves alone.
  const [seen, setSeen] = useState<Row | null>(null);
  const hydrated = useHydrated();
  const { id, text, connector_id, updated_at, updated_by, retired_at, call } = preference;
  return (
    <li className="px-4 py-3">
      {seen ? (
        <Editor seen={seen} onClose={() => setSeen(null)} />
      ) : (
        <ActionForm
          action={() => (retired_at ? restorePreferenceAction(id) : retirePreferenceAction(id))}
          className="flex flex-wrap items-start gap-x-4 gap-y-1"
        >
          <div className="min-w-0 flex-1 basis-72 space-y-1">
            <Plain text={text} className="verbatim block" />
            <p className="text-muted text-xs">
              {connector_id ? <Plain text={connector_id} className="font-mono" /> : "All connectors"} ·{" "}
              <Plain text={updated_by} />, <Time at={updated_at} />
              {call && (
                <>
                  {" · "}
                  <Link href={`/calls/${call}`} className="link">
                    kept from a note
                  </Link>
                </>
              )}
              {remark && ` · ${remark}`}
            </p>
          </div>
          <div className="flex">
            {!retired_at && (
              <Button look="quiet" disabled={!hydrated} onClick={() => setSeen(preference)}>
                Edit
              </Button>
            )}
            <Submit look="quiet">{retired_at ? "Restore" : "Retire"}</Submit>
          </div>
        </ActionForm>
      )}
    </li>
  );
}
