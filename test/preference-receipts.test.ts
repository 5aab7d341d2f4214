import { expect, test } from "vitest";
import { expectRefusal, preference, SECRET } from "./support/preferences.ts";

const APPLICATION = ["receipt", "--surface", "outreach.reply", "--application-id", "d-1", "--outcome", "applied"];
const UPKEEP = ["maintenance-receipt", "--trigger", "source_truth_changed", "--outcome", "no_write_rationale"];
const each = (flag, values) => values.flatMap((value) => [flag, String(value)]);

test("receipts hold sorted, unique digests and no ref", async () => {
  expect((await preference([...APPLICATION, ...each("--preference-ref", ["a", "b", "a"])])).json).toEqual({
    schema_version: "semantic_preference_application_receipt_v0",
    surface: "outreach.reply",
    application_id: "d-1",
    outcome: "applied",
    preference_ref_digests: ["3e23e8160039594a", "ca978112ca1bbdca"],
    artifact_ref: null,
  });
  const flags = [...each("--corpus-id", ["wiki", "notes", "wiki"]), "--scope-ref", "a", "--evidence-ref", "run/4"];
  expect((await preference([...UPKEEP, ...flags])).json).toEqual({
    schema_version: "semantic_preference_maintenance_receipt_v0",
    trigger: "source_truth_changed",
    outcome: "no_write_rationale",
    corpus_ids: ["notes", "wiki"],
    scope_ref_digests: ["ca978112ca1bbdca"],
    evidence_ref: "run/4",
  });
});

test.each([
  ["surface: is required", ["receipt"]],
  ["outcome: must be one of applied, ignored, failed", [...APPLICATION, "--outcome", "refuted"]],
  ["at most 20 entries", [...APPLICATION, ...each("--preference-ref", [...Array(21).keys()])]],
  ["artifact_ref: must be a letter or digit", [...APPLICATION, "--artifact-ref", "the whole draft"]],
  ["artifact_ref: holds a GitHub token", [...APPLICATION, "--artifact-ref", SECRET]],
  ["corpus_ids: is required", UPKEEP],
  ["corpus_ids[0]: must be a name in lower snake case", [...UPKEEP, "--corpus-id", "My Notes"]],
])("a receipt is refused with: %s", (message, args) => expectRefusal(preference(args), message));
