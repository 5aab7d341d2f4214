import { describe, expect, test } from "vitest";
import { FAKE_TOKEN, gatedPlan, safePlan, thrownBy } from "../../test/support/plan-fixtures.ts";
import { planPacket } from "./packet.ts";
import { acceptPlan } from "./validate.ts";

const refusalOf = (value) => thrownBy(() => acceptPlan(value));
const faultsIn = (value) => refusalOf(value).issues.map((issue) => issue.path);

const RECORDS = {
  "": ({ plan }) => plan,
  "brand_boundary.": ({ plan }) => plan.brand_boundary,
  "truth_contract.": ({ plan }) => plan.truth_contract,
  "connector_calls[0].": ({ call }) => call,
  "approval_gates[0].": ({ gate }) => gate,
};
const fields = (record, names) => names.split(/\s+/).map((name) => [record + name, record, name]);
const withField = (record, name, value) => gatedPlan((parts) => (RECORDS[record](parts)[name] = value));

const TEXTS = [
  ...fields("", "plan_id generated_at objective"),
  ...fields("brand_boundary.", "external_brand"),
  ...fields("connector_calls[0].", "call_id connector_id channel target_ref sender_identity approval_gate_id"),
  ...fields("connector_calls[0].", "money_metric success_metric kill_condition"),
  ...fields("approval_gates[0].", "gate_id"),
];
const CHOICES = [
  ...fields("", "schema_version"),
  ...fields("connector_calls[0].", "schema_version connector_kind stage access_mode value_axis"),
  ...fields("approval_gates[0].", "schema_version status"),
];
const FIXED_FLAGS = [
  ...fields("brand_boundary.", "external_only_brand_claims unrelated_employer_or_vendor_claims_allowed"),
  ...fields("truth_contract.", Object.keys(gatedPlan().truth_contract).join(" ")),
  ...fields("connector_calls[0].", "external_writes_allowed requires_user_approval"),
  ...fields("approval_gates[0].", "approval_required autopublish_allowed"),
];

describe("fields", () => {
  test.each(TEXTS)("%s must be text that shows", (path, record, name) => {
    for (const value of [undefined, null, 7, ["a"], "", " \n", "\u200B\u3164"]) {
      expect(faultsIn(withField(record, name, value))).toContain(path);
    }
  });

  test.each(CHOICES)("%s must be a known value", (path, record, name) => {
    for (const value of [undefined, null, "other_v1"]) expect(faultsIn(withField(record, name, value))).toEqual([path]);
  });

  test.each(FIXED_FLAGS)("%s has one right value", (path, record, name) => {
    const plan = gatedPlan();
    const right = RECORDS[record]({ plan, call: plan.connector_calls[0], gate: plan.approval_gates[0] })[name];
    for (const value of [!right, String(right), Number(right), null, undefined]) {
      expect(faultsIn(withField(record, name, value))).toEqual([path]);
    }
  });

  test.each([
    ...fields("", "brand_boundary truth_contract connector_calls approval_gates"),
    ...fields(
      "connector_calls[0].",
      "external_write_requested external_reads_allowed forbidden_before_approval target_url",
    ),
    ...fields("approval_gates[0].", "exact_call_required exact_fields_required"),
  ])('%s cannot be "true"', (path, record, name) => expect(faultsIn(withField(record, name, "true"))).toContain(path));

  test.each(["connector_calls", "approval_gates"])("an entry of %s that is no object is an error", (list) => {
    const plan = gatedPlan(({ plan }) => plan[list].push("post it", null, []));
    expect(faultsIn(plan)).toEqual([`${list}[1]`, `${list}[2]`, `${list}[3]`]);
  });

  test("a plan needs a call", () => {
    expect(faultsIn(safePlan(({ plan }) => plan.connector_calls.pop()))).toEqual(["connector_calls"]);
  });

  test("a safe call needs none of the optional fields", () => {
    const optional = `target_url audience sender_identity external_reads_allowed external_write_requested
      requires_user_approval approval_gate_id promotion_target forbidden_before_approval`.split(/\s+/);
    const plan = safePlan(({ call }) => optional.map((name) => delete call[name]));
    expect(acceptPlan(plan).warnings).toEqual([]);
  });
});

describe("gates", () => {
  test.each([
    { external_write_requested: true },
    { stage: "external_write_request" },
    { stage: "account_setup", access_mode: "agent_owned_identity" },
    { access_mode: "external_write_gated" },
    { access_mode: "private_metadata_gate" },
  ])("a call with %j must ask for approval and name a gate", (change) => {
    expect(faultsIn(safePlan(({ call }) => Object.assign(call, change)))).toEqual([
      "connector_calls[0].requires_user_approval",
      "connector_calls[0].approval_gate_id",
    ]);
  });

  test("asking for approval is enough to need a gate", () => {
    const plan = safePlan(({ call }) =>
      Object.assign(call, { requires_user_approval: true, approval_gate_id: "gone" }),
    );
    expect(faultsIn(plan)).toEqual(["connector_calls[0].approval_gate_id"]);
  });

  test.each([{ stage: "draft" }, { access_mode: "fixture_only" }, { access_mode: "agent_owned_identity" }])(
    "a call with %j stays safe",
    (change) => {
      const { projection } = planPacket(safePlan(({ call }) => Object.assign(call, change)));
      expect(projection.safe_prepare_calls).toEqual(["forum_observe"]);
    },
  );

  test("account setup cannot claim to read only public metadata", () => {
    const plan = gatedPlan(({ call }) =>
      Object.assign(call, { stage: "account_setup", access_mode: "public_metadata_only" }),
    );
    expect(faultsIn(plan)).toEqual(["connector_calls[0].access_mode"]);
  });
});

test("reports faults of every kind at once", () => {
  const plan = gatedPlan(({ plan, call, gate }) => {
    plan.connector_calls.push({ ...call, kill_condition: 5, target_url: "https://db.internal/", audience: FAKE_TOKEN });
    plan.approval_gates.push({ ...gate, api_key: "a" });
  });
  expect(faultsIn(plan).sort()).toEqual([
    "approval_gates[1].api_key",
    "approval_gates[1].gate_id",
    "connector_calls[1].audience",
    "connector_calls[1].call_id",
    "connector_calls[1].kill_condition",
    "connector_calls[1].target_url",
  ]);
});

describe("warnings", () => {
  test.each([
    ["grants nothing", ({ gate }) => (gate.status = "approved_for_this_exact_call")],
    ["arrived as denied", ({ gate }) => (gate.status = "denied")],
    ["exact_call_required", ({ gate }) => (gate.exact_call_required = false)],
    ["shared by 2 calls", ({ plan, call }) => plan.connector_calls.push({ ...call, call_id: "second" })],
  ])("%s", (words, change) => {
    expect(acceptPlan(gatedPlan(change)).warnings).toEqual([expect.stringContaining(words)]);
    expect(planPacket(gatedPlan(change)).projection.first_screen.waiting_on).toBe("user");
  });

  test("another brand, only when one is expected", () => {
    expect(acceptPlan(safePlan(), { brand: "Globex" }).warnings).toEqual([expect.stringMatching(/"Acme".*"Globex"/)]);
    for (const brand of ["Acme", "", undefined]) expect(acceptPlan(safePlan(), { brand }).warnings).toEqual([]);
  });
});

describe("what is given", () => {
  test("unknown keys are kept, in a bare plan and in a packet", () => {
    const text = JSON.stringify(safePlan(({ call }) => (call.extra = { tags: [1] }))).replace(
      "{",
      '{"__proto__":{"a":1},',
    );
    for (const value of [JSON.parse(text), planPacket(JSON.parse(text))]) {
      expect(JSON.stringify(acceptPlan(value).plan)).toBe(text);
    }
  });

  test("a packet's own verdict is not believed", () => {
    const packet = planPacket(gatedPlan());
    packet.plan.connector_calls[0].external_writes_allowed = true;
    expect(faultsIn(packet)).toEqual(["connector_calls[0].external_writes_allowed"]);
  });

  test.each([
    [{ schema_version: "github_public_channel_probe_packet_v0" }, "is a GitHub probe"],
    [{ schema_version: "value_connector_source_map_packet_v0" }, "is a source map"],
    [{ schema_version: "goal_state_v2" }, "another kind of record (goal_state_v2)"],
    [planPacket(null), "packet with no plan"],
    [[safePlan()], "one JSON object"],
    [null, "one JSON object"],
  ])("names what it got instead of a plan (%#)", (value, words) => expect(refusalOf(value).message).toContain(words));

  test.each([["\uD800"], [{ "\uDC00": 1 }], [JSON.parse("1e999")], [Number.NaN], [1n], [new Date(0)], [() => {}]])(
    "refuses what has no canonical form (%#)",
    (extra) =>
      expect(faultsIn(safePlan(({ plan }) => (plan.extra = extra)))).toEqual([expect.stringMatching(/^extra/)]),
  );
});

describe("limits", () => {
  const withExtra = (extra) => safePlan(({ plan }) => (plan.extra = extra));
  const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
  const copies = (count) => (parts) =>
    (parts.plan.connector_calls = Array.from({ length: count }, (_, n) => ({ ...parts.call, call_id: `call_${n}` })));

  test.each([
    ["2,000 calls", 2000, (count) => safePlan(copies(count)), "too_large"],
    ["32 levels", 32, (depth) => withExtra(nested(depth - 1)), "too_large"],
    ["8 MiB", 2096, (count) => withExtra(Array(count - 1).fill("é".repeat(2000))), "too_large"],
    ["2,000 characters", 2000, (length) => withExtra("👍".repeat(length)), "invalid_input"],
    ["200 in an id", 200, (length) => safePlan(({ call }) => (call.call_id = "👍".repeat(length))), "invalid_input"],
  ])("%s and no more", (_, limit, planOf, code) => {
    expect(planPacket(planOf(limit)).validation.errors).toEqual([]);
    expect(refusalOf(planOf(limit + 1)).code).toBe(code);
  });

  test("a long plan, which takes the compiled schema, gets the same faults", () => {
    for (const [path, record, name] of [...TEXTS, ...CHOICES, ...FIXED_FLAGS]) {
      const plan = withField(record, name, " ");
      const expected = faultsIn(plan);
      plan.connector_calls.push(...safePlan(copies(500)).connector_calls);
      expect(faultsIn(plan), path).toEqual(expected);
    }
  });

  test("a flood of faults gives a bounded list", () => {
    const plan = safePlan(({ plan, call }) => {
      call.forbidden_before_approval = Array(1e6).fill(0);
      plan.extra = Array(1e4).fill(FAKE_TOKEN);
    });
    expect(refusalOf(plan).issues).toHaveLength(201);
  });
});
