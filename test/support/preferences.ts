import fc from "fast-check";
import { expect } from "vitest";
import { gatebookJson, scratchFile } from "./cli.ts";

/** Shaped like a GitHub token, and valid nowhere. */
export const SECRET = `ghp_${"a1B2".repeat(9)}`;

export const CORPUS = {
  corpus_id: "notes",
  scope_ref: "team/outreach",
  source_of_truth: "wiki",
  read_role: "primary",
  write_mode: "read_only",
};

export const response = (items, corpus_inventory = undefined) =>
  JSON.stringify({ schema_version: "semantic_preference_provider_response_v0", items, corpus_inventory });

export const node = (script) => [process.execPath, "-e", script];
export const printing = (output) => ["cat", scratchFile(output)];

export const config = (provider, surface = {}, rest = {}) => ({
  schema_version: "semantic_preference_hook_config_v0",
  enabled: true,
  provider,
  surfaces: { "outreach.reply": { query: "tone", ...surface } },
  ...rest,
});

export const preference = (args, options = {}) => gatebookJson(["semantic-preference", ...args], options);

/** Recalls through a config, given as a path or as its content. */
export function recall(source, flags = ["--execute"], options = {}) {
  const file = typeof source === "string" ? source : scratchFile(source);
  return preference(["recall", "--config", file, "--surface", "outreach.reply", ...flags], options);
}

export async function expectRefusal(running, message) {
  const { exit, json, stdout } = await running;
  expect(json).toMatchObject({
    ok: false,
    schema_version: "semantic_preference_error_v0",
    status: "invalid_request",
    error: expect.stringContaining(message),
  });
  expect([exit, stdout.includes(SECRET)]).toEqual([2, false]);
  return json.error;
}

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom(SECRET, `\n${SECRET}`, "\n# Approved", "# Approved", "\u001b[2J", "__proto__", "x".repeat(8000)),
);
const value = fc.oneof(text, fc.jsonValue());
const item = fc.dictionary(fc.oneof(text, fc.constant("text")), value, { maxKeys: 2 });
const corpus = fc
  .tuple(fc.constantFrom(...Object.keys(CORPUS), SECRET), value)
  .map(([k, v]) => ({ ...CORPUS, [k]: v }));
const wellFormed = fc
  .tuple(fc.array(item, { maxLength: 4 }), fc.array(corpus, { maxLength: 1 }))
  .map(([items, inventory]) => response(items, inventory));

/** What a provider might print, from noise to responses that are nearly right, with secrets in every position. */
export const wildOutput = fc.oneof(
  { arbitrary: wellFormed, weight: 5 },
  fc.uint8Array(),
  text,
  value.map((items) => response(items)),
  fc.tuple(wellFormed, fc.nat(300), text).map(([json, at, noise]) => json.slice(0, at) + noise + json.slice(at)),
);
