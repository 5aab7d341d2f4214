// Runs the examples in docs/agents.md as printed, with an operator who edits and approves whatever comes.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { connectMcp, current, decide } from "./support/agent.ts";
import { BIN, cleanEnv, ROOT, scratchDir } from "./support/cli.ts";
import { exact } from "./support/plans.ts";
import { startServer } from "./support/server.ts";

const guide = readFileSync(join(ROOT, "docs/agents.md"), "utf8");
const section = (title) => guide.split(/^## /m).find((text) => text.startsWith(`${title}\n`));
const example = (title) => /^```\w+\n(.*?)^```$/ms.exec(section(title))[1];

const bin = scratchDir();
symlinkSync(BIN, join(bin, "gatebook"));
const PATH = bin + delimiter + process.env.PATH;

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function approveNext() {
  const pending = async () => (await server.api("GET", "/calls?state=pending")).calls[0];
  return decide(server, await vi.waitUntil(pending, 30_000), "approve", { edits: exact('As "edited"') });
}

test("every example is one that this file runs", () => {
  expect(guide.match(/^```\w+$/gm)).toHaveLength(["Make a plan", "CLI", "Client", "MCP", "HTTP"].length);
});

test.each([
  ["CLI", example("CLI"), false],
  ["client", "node agent.mjs && node agent.mjs", false],
  ["HTTP", example("HTTP"), true],
])("the %s example sends the operator's edit", async (_way, script, needsToken) => {
  const cwd = scratchDir();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/gatebook"));
  writeFileSync(join(cwd, "agent.mjs"), example("Client"));
  const access = needsToken ? { GATEBOOK_URL: server.url, GATEBOOK_TOKEN: server.token } : server.env;
  const options = { cwd, env: cleanEnv({ ...access, PATH }) };

  const run = promisify(execFile)("bash", ["-eo", "pipefail", "-c", example("Make a plan") + script], options);
  const [call] = await Promise.all([approveNext(), run]);
  expect(readFileSync(join(cwd, "sent.txt"), "utf8").trimEnd()).toBe('As "edited"');
  expect((await current(server, call)).state).toBe("sent");
});

test("the MCP configuration starts a server with the tools in the table", async () => {
  const { client, use } = await connectMcp(
    { GATEBOOK_HOME: server.home, PATH },
    JSON.parse(example("MCP")).mcpServers.gatebook,
  );
  const listed = [...section("MCP").matchAll(/^\| `(\w+)`/gm)].map(([, name]) => name);
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(listed.sort());
  expect(await use("should_run")).toMatchObject({ should_run: true });
  await client.close();
});
