import { describe, expect, test } from "vitest";
import { planPacket } from "../lib/planner/index.ts";
import { gatebook, gatebookJson, scratchFile } from "./support/cli.ts";
import { FAKE_TOKEN, FORUM_CALL, gatedPlan } from "./support/plan-fixtures.ts";

const PLAN = ["value-connectors", "plan"];
const VALIDATE = ["value-connectors", "validate"];
const CALL_FLAGS = Object.entries(FORUM_CALL).flatMap(([name, value]) => [`--${name.replace("_", "-")}`, value]);

describe("plan", () => {
  test("prints the sample, exactly as validate then prints it", async () => {
    const built = await gatebookJson(PLAN);
    expect(built.exit).toBe(0);
    expect(built.json.plan).toMatchObject({
      plan_id: "external_value_channel_queue",
      generated_at: expect.stringMatching(/^\d{4}-.*:\d\dZ$/),
      brand_boundary: { external_brand: "LoopX" },
    });
    expect(await gatebookJson([...VALIDATE, "-"], { input: built.stdout })).toMatchObject({
      exit: 0,
      stdout: built.stdout,
    });
  });

  test("prints Markdown unless asked, and --scenario names the sample", async () => {
    const { stdout } = await gatebook([...PLAN, "--scenario", "Spring Launch"]);
    expect(stdout).toMatch(/^# Plan `spring_launch`/);
    expect(stdout).toContain("4 gated, 4 safe to prepare");
  });

  test("puts every flag in its field", async () => {
    const given = {
      connector_kind: "community_channel",
      stage: "draft",
      value_axis: "demand",
      target_url: "https://example.com/t/4",
      audience: "maintainers",
      sender_identity: "@acme_example",
    };
    const flags = Object.entries(given).flatMap(([name, value]) => [`--${name.replace("_", "-")}`, value]);
    const more = ["--external-read", "--external-write-requested", "--generated-at", "2026-06-25T09:00:00Z"];
    const { json } = await gatebook([...PLAN, ...CALL_FLAGS, ...flags, ...more, "--format", "json"]);
    expect(json.plan).toMatchObject({
      generated_at: "2026-06-25T09:00:00Z",
      connector_calls: [{ ...FORUM_CALL, ...given, external_reads_allowed: true, external_write_requested: true }],
    });
    expect(json).toEqual(planPacket(json.plan));
  });

  test("takes the brand from GATEBOOK_BRAND, and warns when --brand differs", async () => {
    const env = { GATEBOOK_BRAND: "Acme" };
    const own = await gatebookJson(PLAN, { env });
    expect(own.json).toMatchObject({
      plan: { brand_boundary: { external_brand: "Acme" } },
      validation: { warnings: [] },
    });
    const other = await gatebookJson([...PLAN, "--brand", "Globex"], { env });
    expect(other.json.validation.warnings).toEqual([expect.stringMatching(/Globex.*Acme/)]);
  });

  test.each([
    [["--connector-id", "forum"], "--kill-condition: is required"],
    [["--external-write-requested"], "--external-write-requested: describes a call, so it needs --connector-id"],
    [["--stage", "observe"], "--stage: describes a call"],
    [[...CALL_FLAGS, "--scenario", "a"], "--scenario: names the sample"],
    [[...CALL_FLAGS, "--audience", FAKE_TOKEN], "--audience: holds a GitHub token"],
    [["--generated-at", "soon"], "--generated-at: must be a time"],
  ])("exits 1 and names the flag in either format (%#)", async (flags, reason) => {
    const [markdown, json] = await Promise.all([gatebook([...PLAN, ...flags]), gatebookJson([...PLAN, ...flags])]);
    expect(markdown).toMatchObject({ exit: 1, stdout: "", stderr: expect.stringContaining(reason) });
    expect(json).toMatchObject({ exit: 1, json: { ok: false, error: { code: "invalid_input" } } });
    expect(json.json.error.issues).toContainEqual(expect.objectContaining({ path: reason.split(":")[0] }));
    expect(markdown.stderr + json.stdout).not.toContain(FAKE_TOKEN);
  });

  test("answers for the retired finance connector with its migration record", async () => {
    const { exit, json } = await gatebookJson([...PLAN, "--connector-id", "Finance Market Snapshot"]);
    expect([exit, json.schema_version]).toEqual([0, "value_connector_extension_migration_v0"]);
  });
});

describe("validate", () => {
  test("reads a fenced UTF-16 file with CRLF like a clean one", async () => {
    const text = `\uFEFF\`\`\`json\n${JSON.stringify(gatedPlan(), null, 2)}\n\`\`\`\n`.replaceAll("\n", "\r\n");
    const { json } = await gatebookJson([...VALIDATE, scratchFile(Buffer.from(text, "utf16le"))]);
    expect(json).toEqual(planPacket(gatedPlan()));
  });

  test.each([gatebook, gatebookJson])("exits 1 on an invalid plan, without printing its secret (%#)", async (run) => {
    const { exit, stdout, stderr } = await run([
      ...VALIDATE,
      scratchFile(gatedPlan(({ call }) => (call.call_id = FAKE_TOKEN))),
    ]);
    expect(exit).toBe(1);
    expect(stdout).toContain("call_id: holds a GitHub token");
    expect(stdout + stderr).not.toContain(FAKE_TOKEN);
  });

  test.each([
    ["broken JSON", () => scratchFile('{\n  "a" 1}'), "invalid_input", "line 2, column 7"],
    ["a missing file", () => `${scratchFile("")}.gone`, "invalid_input", "no such file"],
    ["a file past the limit", () => scratchFile(" ".repeat(8 * 1024 * 1024 + 1)), "too_large", "8 MiB"],
  ])("explains %s", async (_, file, code, words) => {
    const { exit, json } = await gatebookJson([...VALIDATE, file()]);
    expect([exit, json.error]).toEqual([1, { code, message: expect.stringContaining(words) }]);
  });
});

test.each([[VALIDATE], [[...PLAN, "--colour"]], [[...PLAN, ...CALL_FLAGS, "--stage", "publish"]]])(
  "wrong usage exits 2 (%#)",
  async (args) => expect((await gatebook(args)).exit).toBe(2),
);
