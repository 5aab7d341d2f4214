import fc from "fast-check";
import { expect, test } from "vitest";
import { FAKE_TOKEN, FORUM_CALL, SETTINGS, thrownBy } from "../../test/support/plan-fixtures.ts";
import { buildOneCallPlan, buildSamplePlan, planPacket } from "./index.ts";
import { CONNECTOR_KINDS, STAGES, VALUE_AXES } from "./vocabulary.ts";

const build = (fields = {}, settings = {}) =>
  buildOneCallPlan({ ...FORUM_CALL, ...fields }, { ...SETTINGS, ...settings });
const faultsOf = (action) => thrownBy(action).issues.map((issue) => issue.path);

test("fills in the defaults, also for a form's empty fields", () => {
  const plan = build({ target_url: "", audience: " ", sender_identity: null, stage: "" });
  expect(plan).toEqual(build());
  expect(plan).toMatchObject({ plan_id: "forum_observe_plan", approval_gates: [] });
  expect(plan.connector_calls).toMatchObject([
    {
      call_id: "forum_observe",
      connector_kind: "custom_connector",
      value_axis: "revenue",
      sender_identity: "Acme operator",
      target_url: null,
      approval_gate_id: null,
    },
  ]);
});

test.each([
  [{ external_read: true }, "public_metadata_only", false],
  [{ stage: "draft" }, "public_metadata_only", false],
  [{ external_write_requested: true }, "external_write_gated", true],
  [{ stage: "external_write_request" }, "external_write_gated", true],
  [{ stage: "account_setup" }, "agent_owned_identity", true],
  [{ stage: "account_setup", external_write_requested: true }, "external_write_gated", true],
])("%j gives %s", (fields, access_mode, gated) => {
  const plan = build({ ...fields, sender_identity: "scout" });
  expect(plan.connector_calls).toMatchObject([{ access_mode, requires_user_approval: gated }]);
  expect(plan.approval_gates).toMatchObject(
    gated ? [{ gate_id: "gate_requested_connector_call", decision_owner: "operator" }] : [],
  );
});

test("collapses whitespace, lower-cases ids and cuts nothing", () => {
  const long = `${"wait ".repeat(399)}stop!`;
  expect(
    build({ connector_id: " My  Forum ", channel: " a \n\t b ", kill_condition: long }).connector_calls,
  ).toMatchObject([{ connector_id: "my_forum", channel: "a b", kill_condition: long }]);
});

test("names every missing field", () => {
  expect(faultsOf(() => buildOneCallPlan({}, SETTINGS))).toEqual(Object.keys(FORUM_CALL));
  expect(() => buildOneCallPlan(null, SETTINGS)).toThrow(/must be an object/);
});

test.each([
  ...[..."/\\<>`\u001B\u202E"].map((character) => ["connector_id", `a${character}b`]),
  ["connector_id", "a".repeat(173)],
  ["connector_id", `AKIA${"ZQ7X".repeat(4)}`],
  ["channel", "\u200B"],
  ["channel", 5],
  ["kill_condition", "a".repeat(2001)],
  ["money_metric", "\uD800"],
  ["audience", FAKE_TOKEN],
  ["target_ref", "/home/operator/draft.md"],
  ["target_url", "https://127.1/"],
  ["stage", "publish"],
  ["external_write_requested", "true"],
  ["external_write", true],
])("reports a bad %s (%#) under that name", (name, value) => {
  expect(faultsOf(() => build({ [name]: value }))).toEqual([name]);
});

test.each([
  ["brand", " "],
  ["brand", FAKE_TOKEN],
  ["generated_at", "yesterday"],
  ["generated_at", "2026-13-01T00:00:00Z"],
])("both builders refuse a bad %s (%#)", (name, value) => {
  expect(faultsOf(() => build({}, { [name]: value }))).toEqual([name]);
  expect(faultsOf(() => buildSamplePlan({ ...SETTINGS, [name]: value }))).toEqual([name]);
});

test("refuses parts that are harmless alone but make a credential once joined", () => {
  expect(() => build({ connector_id: `gbk_${"a".repeat(35)}` })).toThrow(/connector_id: holds a Gatebook token/);
  expect(() => build({}, { brand: "password =" })).toThrow(/brand: holds a password/);
});

// The plan command relies on this: it prints what was built without validating it again.
test("whatever is built is valid", () => {
  const text = fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: "grapheme", minLength: 1 }));
  const input = fc.record({
    connector_id: fc.oneof(text, fc.constant("a".repeat(172))),
    kill_condition: text,
    sender_identity: fc.option(text),
    target_url: fc.option(fc.webUrl({ validSchemes: ["https"] })),
    connector_kind: fc.constantFrom(...CONNECTOR_KINDS),
    stage: fc.constantFrom(...STAGES),
    value_axis: fc.constantFrom(...VALUE_AXES),
    external_write_requested: fc.boolean(),
  });
  const property = fc.property(input, text, (fields, brand) => {
    let plans = [];
    try {
      plans = [build(fields, { brand }), buildSamplePlan({ ...SETTINGS, brand, scenario: fields.connector_id })];
    } catch (error) {
      expect(error.code).toBe("invalid_input");
    }
    fc.pre(plans.length > 0);
    for (const plan of plans) expect(planPacket(plan).validation).toMatchObject({ errors: [], warnings: [] });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
