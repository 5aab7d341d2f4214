import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchDir, scratchFile } from "./support/cli.ts";
import { config, expectRefusal, preference, recall, SECRET } from "./support/preferences.ts";

const argv = ["true"];
const VALID = JSON.stringify(config({ argv }), null, 2);

const expectAccepted = async (source) => expect((await recall(source, [])).json.status).toBe("preview_ready");

describe("a config", () => {
  test("may reach every limit", async () => {
    const provider = { argv: Array(64).fill("a"), timeout_seconds: 120, setup_hints: { install: "i".repeat(1000) } };
    await expectAccepted(config(provider, { query: "q".repeat(500), limit: 20 }));
  });

  test("may come from Windows", () =>
    expectAccepted(Buffer.from(`\uFEFF${VALID.replaceAll("\n", "\r\n")}`, "utf16le")));

  test.each([
    ["schema_version: must be", config({ argv }, {}, { schema_version: "v1" })],
    ["enabled: must be true or false", config({ argv }, {}, { enabled: "true" })],
    ["enable: is not a known field", config({ argv }, {}, { enable: true })],
    ["provider.command: is not a known field", config({ command: SECRET })],
    ["provider.argv: must be a list", config({ argv: `notes ${SECRET}` })],
    ["provider.argv: must start with the program", config({ argv: [] })],
    ["provider.argv: must have at most 64", config({ argv: Array(65).fill("a") })],
    ["provider.argv[1]: cannot hold a NUL", config({ argv: ["a", "\0"] })],
    ["both argv and extension_id", config({ argv, extension_id: "gatebook" })],
    ["timeout_seconds: must be at least 1", config({ argv, timeout_seconds: 0 })],
    ["timeout_seconds: must be at most 120", config({ argv, timeout_seconds: 121 })],
    ["install: must have at most 1,000", config({ argv, setup_hints: { install: "i".repeat(1001) } })],
    ["configure: holds a GitHub token", config({ argv, setup_hints: { configure: SECRET } })],
    ["query: must not be blank", config({ argv }, { query: "" })],
    ["query: must have at most 500", config({ argv }, { query: "q".repeat(501) })],
    ["limit: must be at most 20", config({ argv }, { limit: 21 })],
    ["limit: must be a whole number", config({ argv }, { limit: 1.5 })],
    ["failure_policy: must be one of", config({ argv }, { failure_policy: "closed" })],
    ["failurePolicy: is not a known field", config({ argv }, { failurePolicy: "fail_closed" })],
    ["Reply: must be a dotted lower-case name", config({ argv }, {}, { surfaces: { Reply: { query: "q" } } })],
    ["choose from social.post", config({ argv }, {}, { surfaces: { "social.post": { query: "q" } } })],
    ["line 1, column 2", Buffer.from(`{${SECRET}`)],
    ["larger than the limit", Buffer.alloc(2 << 20, " ")],
    ["no such file", join(scratchDir(), "absent.json")],
    ["not a plain file", scratchDir()],
    ["not a plain file", "-"],
  ])("is refused with: %s", (message, source) => expectRefusal(recall(source), message));
});

test.each([
  ["either --query", ["recall"]],
  ["either --query", ["recall", "--query", "tone", "--config", "c.json"]],
  ["set limit in the config", ["recall", "--config", "c.json", "--limit", "3"]],
  ["surface: is required", ["recall", "--config", scratchFile(VALID)]],
  ["is not a folder", ["doctor", "--config", scratchFile(VALID), "--project", scratchFile("")]],
  ["must be key=value", ["recall", "--query", "tone", "--context", SECRET]],
  ["Give --config", ["doctor"]],
])("flags are refused with: %s", (message, args) => expectRefusal(preference(args), message));

describe("in a git work tree", () => {
  function repository(name, ignore = "") {
    const root = scratchDir();
    const file = join(root, name);
    const git = (...args) => execFileSync("git", ["-C", root, ...args], { stdio: "pipe" });
    git("init");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, VALID);
    writeFileSync(join(root, ".gitignore"), ignore);
    return { root, file, git };
  }

  test.each(["c.json", "local/deep/c.json", "-c [1].json", ":c.json"])("%s must be ignored", async (name) => {
    await expectRefusal(recall(repository(name).file), "is not ignored");
    await expectAccepted(repository(name, "*.json").file);
  });

  test("a tracked config is refused though ignored, until the printed command is run", async () => {
    const { file, git } = repository("it's here.json", "*.json");
    git("add", "--force", ".");
    await expectRefusal(preference(["doctor", "--config", file]), "is tracked");
    const elsewhere = { env: { GIT_INDEX_FILE: join(scratchDir(), "index") } };
    const error = await expectRefusal(recall(file, ["--project", scratchDir()], elsewhere), "is tracked");
    execSync(error.split("run: ")[1]);
    await expectAccepted(file);
  });

  test("a link hides nothing, at either end", async () => {
    const { root, file } = repository("c.json");
    const outside = scratchDir();
    symlinkSync(file, join(outside, "to-file.json"));
    symlinkSync(root, join(outside, "to-folder"));
    symlinkSync(scratchFile(VALID), join(root, "to-outside.json"));
    for (const link of [`${outside}/to-file.json`, `${outside}/to-folder/c.json`, `${root}/to-outside.json`]) {
      await expectRefusal(recall(link), "is not ignored");
    }
  });

  test("without git, only a config outside a work tree is read", async () => {
    const noGit = { env: { PATH: scratchDir() } };
    await expectRefusal(recall(repository("c.json", "*.json").file, [], noGit), "git could not say");
    expect((await recall(scratchFile(VALID), [], noGit)).json.status).toBe("preview_ready");
  });
});
