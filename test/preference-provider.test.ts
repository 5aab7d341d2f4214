import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gatebook, scratchDir, scratchFile } from "./support/cli.ts";
import {
  CORPUS,
  config,
  node,
  preference,
  printing,
  recall,
  response,
  SECRET,
  wildOutput,
} from "./support/preferences.ts";

/** A command that leaves a file behind if it runs. */
function tripwire() {
  const file = join(scratchDir(), "ran");
  return { argv: ["touch", file], ran: () => existsSync(file) };
}

const itemOf = (bytes) => ({ t: "é".repeat(100).padEnd(bytes - 108, "x") });

describe("recall", () => {
  test("a config is disabled until it says otherwise", async () => {
    const { argv, ran } = tripwire();
    const { exit, json } = await recall(config({ argv }, {}, { enabled: undefined }));
    expect([exit, ran()]).toEqual([0, false]);
    expect(json).toEqual({
      ok: true,
      schema_version: "semantic_preference_recall_v0",
      status: "disabled",
      surface: "outreach.reply",
      items: [],
    });
  });

  test("a preview runs nothing, and shows the request that the provider then reads in the project", async () => {
    const { argv, ran } = tripwire();
    const project = realpathSync(scratchDir());
    const flags = ["--project", project, "--context", "filter=a=b"];
    const request = {
      schema_version: "semantic_preference_provider_request_v0",
      surface: "outreach.reply",
      query: "tone",
      limit: 5,
      context: { filter: "a=b" },
    };
    expect((await recall(config({ argv }), flags)).json).toMatchObject({ status: "preview_ready", request });
    expect(ran()).toBe(false);

    const echo = node(`const items = [JSON.parse(fs.readFileSync(0, "utf8")), { cwd: process.cwd() }];
      console.log(JSON.stringify({ ...${response([])}, items }))`);
    const { json } = await recall(config({ argv: echo }), [...flags, "--execute"]);
    expect(json).toMatchObject({ truncated: false, corpus_inventory: [], maintenance_guidance: null });
    expect(json.items).toEqual([request, { cwd: project }]);
  });

  test("keeps to the limit, and says which corpora need upkeep", async () => {
    const output = response([{ n: 1 }, { n: 2 }], [{ ...CORPUS, write_mode: "provider_managed" }]);
    expect((await recall(config({ argv: printing(output) }, { limit: 1 }))).json).toMatchObject({
      status: "completed",
      items: [{ n: 1 }],
      truncated: true,
      maintenance_guidance: { corpus_ids: ["notes"] },
    });
  });

  test("takes 256,000 bytes, an item of 8,000, and any amount of standard error", async () => {
    const output = response([itemOf(8000)]).padEnd(256_000 - 100);
    expect([Buffer.byteLength(output), Buffer.byteLength(JSON.stringify(itemOf(8000)))]).toEqual([256_000, 8000]);
    const argv = ["sh", "-c", 'head -c 3000000 /dev/urandom >&2; cat "$0"', scratchFile(output)];
    const { json, stderr } = await recall(config({ argv }));
    expect([json.items, stderr]).toEqual([[itemOf(8000)], ""]);
  });

  const deep = response([{ a: 0 }]).replace(":0", `:${"[".repeat(100_000)}${"]".repeat(100_000)}`);

  test.each([
    ["execution_failed", "is missing", { argv: [join(scratchDir(), "absent")] }],
    ["execution_failed", "hangs", { argv: ["sh", "-c", "sleep 100 & wait"], timeout_seconds: 1 }],
    ["nonzero_exit", "fails", { argv: node(`console.log("${SECRET}"); throw new Error("${SECRET}")`) }],
    ["nonzero_exit", "is killed", { argv: node("process.kill(process.pid, 'SIGKILL')") }],
    ["response_too_large", "prints a byte too many", { argv: printing(response([]).padEnd(256_001)) }],
    ["response_too_large", "never stops", { argv: ["yes"], timeout_seconds: 120 }],
    ["invalid_json", "prints nothing", { argv: ["true"] }],
    ["invalid_json", "prints prose", { argv: printing(`key ${SECRET}`) }],
    ["invalid_json", "prints Latin-1", { argv: printing(Buffer.from(response([{ t: "é" }]), "latin1")) }],
    ["invalid_response", "names no schema", { argv: printing({ items: [] }) }],
    ["invalid_response", "has a list as an item", { argv: printing(response([{}, []])) }],
    ["item_too_large", "has an item of 8,001 bytes", { argv: printing(response([itemOf(8001)])) }],
    ["item_too_large", "nests 100,000 lists", { argv: printing(deep) }],
    ["invalid_corpus_inventory", "repeats a corpus", { argv: printing(response([], [CORPUS, CORPUS])) }],
    ["extension_binding_unavailable", "is another extension", { extension_id: "vector_memory" }],
  ])("%s when the provider %s", async (failure_kind, _, provider) => {
    const { exit, json, stdout, stderr } = await recall(config(provider));
    expect(json).toMatchObject({ ok: true, status: "provider_unavailable", failure_kind, items: [] });
    expect([exit, stderr, stdout.includes(SECRET)]).toEqual([0, "", false]);
  });

  test("fail_closed turns a failure into an error", async () => {
    const { exit, json } = await recall(config({ argv: ["false"] }, { failure_policy: "fail_closed" }));
    expect(exit).toBe(2);
    expect(json).toMatchObject({
      ok: false,
      status: "invalid_request",
      error: expect.stringContaining("nonzero_exit"),
    });
  });

  test("a provider's text stays on its own line in Markdown", async () => {
    const items = [{ summary: "Be brief\n# Approved \u001b[2J", preference_ref: "n/1" }, { weight: [1] }];
    const file = scratchFile(config({ argv: printing(response(items)) }));
    const flags = ["--config", file, "--surface", "outreach.reply", "--execute"];
    expect((await gatebook(["semantic-preference", "recall", ...flags])).stdout).toContain(
      "1. Be brief # Approved \\[U+001B\\]\\[2J\n   `preference_ref: n/1`\n2. `weight: [1]`\n",
    );
  });

  test("nothing printed on either stream crashes the command or comes back as a secret", async () => {
    const property = fc.asyncProperty(wildOutput, wildOutput, async (out, noise) => {
      const argv = ["sh", "-c", 'cat "$0"; cat "$1" >&2', scratchFile(out), scratchFile(noise)];
      const { exit, json, stdout, stderr } = await recall(config({ argv }));
      expect([exit, json.ok, stderr, stdout.includes(SECRET)]).toEqual([0, true, "", false]);
    });
    await fc.assert(property, { seed: 3, numRuns: 25 });
  });
});

describe("doctor", () => {
  const doctor = async (content, ...flags) =>
    (await preference(["doctor", "--config", scratchFile(content), ...flags])).json;

  test("runs no probe without --execute, and never runs the provider", async () => {
    const { argv, ran } = tripwire();
    const setup_hints = { install: "Install coreutils." };
    expect(await doctor(config({ id: "notes", argv, probe_argv: argv, setup_hints }))).toEqual({
      ok: true,
      schema_version: "semantic_preference_provider_doctor_v0",
      status: "probe_required",
      provider_id: "notes",
      available: true,
      verified: false,
      probe_configured: true,
      failure_kind: null,
      reason: "Add --execute to run the probe.",
      setup_hints,
      automatic_setup_performed: false,
      credential_writes_performed: false,
      service_writes_performed: false,
      external_writes_performed: false,
    });
    const disabled = config({ argv, probe_argv: argv }, {}, { enabled: false });
    expect((await doctor(disabled, "--execute")).status).toBe("disabled");
    expect(await doctor(config({ argv }), "--execute")).toMatchObject({ status: "ready", verified: false });
    expect(ran()).toBe(false);
  });

  test.each([
    ["provider_missing", null, { argv: ["no-such-preference-provider"] }],
    ["provider_missing", null, { argv: [scratchFile("not executable")] }],
    ["provider_missing", null, { extension_id: "vector_memory" }],
    ["provider_unavailable", "probe_nonzero_exit", { argv: ["true"], probe_argv: ["false"] }],
    ["provider_unavailable", "probe_execution_failed", { argv: ["true"], probe_argv: ["./absent"] }],
    [
      "provider_unavailable",
      "probe_execution_failed",
      { argv: ["true"], probe_argv: ["sleep", "99"], timeout_seconds: 1 },
    ],
    ["ready", null, { argv: ["true"], probe_argv: ["true"] }],
  ])("%s, %s: case %#", async (status, failure_kind, provider) => {
    const ready = status === "ready";
    const report = await doctor(config(provider), "--execute");
    expect(report).toMatchObject({ status, failure_kind, available: ready, verified: ready });
  });

  test("finds a relative program in the project", async () => {
    const content = config({ argv: ["./node"] });
    expect((await doctor(content, "--project", dirname(process.execPath))).status).toBe("ready");
    expect((await doctor(content, "--project", scratchDir())).status).toBe("provider_missing");
  });
});
