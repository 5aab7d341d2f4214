import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { BIN, cleanEnv, gatebook, gatebookJson, scratchDir } from "./support/cli.ts";
import { submitCall } from "./support/plans.ts";
import { signInAt, startServer } from "./support/server.ts";

const server = await startServer({ home: join(scratchDir(), "home") });
afterAll(() => server.stop());

const follow = (link) => fetch(link, { redirect: "manual" });
const filesInHome = () => readdirSync(server.home).map((name) => join(server.home, name));
const filesHolding = (secret) => filesInHome().filter((file) => readFileSync(file).includes(secret));

describe("the link that serve prints", () => {
  it("lands on the first screen, with a cookie that scripts and other sites cannot use", async () => {
    const { headers } = await follow(server.link);
    expect(headers.get("location")).toBe("/");
    const [value, ...flags] = headers.get("set-cookie").split("; ");
    expect(value).toMatch(/^gatebook_[0-9a-f]{12}=gbk_[\w-]{43}$/);
    expect(flags).toEqual(expect.arrayContaining(["Path=/", "HttpOnly", "SameSite=lax", "Max-Age=2592000"]));
  });

  it("names the cookie for its store, which another store does not accept under any name", async () => {
    const other = await startServer();
    onTestFinished(() => other.stop());
    const [ownName, session] = (await server.operator()).cookie.split("=");
    const [otherName] = (await other.operator()).cookie.split("=");
    expect(otherName).not.toBe(ownName);
    const page = await fetch(`${other.url}/settings`, { headers: { cookie: `${otherName}=${session}` } });
    expect(page.url).toBe(`${other.url}/signed-out`);
  });

  it.each(["", "gbk_wrong"])("is not replaced by the token %j", async (token) => {
    const { headers } = await follow(`${server.url}/sign-in?token=${token}`);
    expect([headers.get("location"), headers.get("set-cookie")]).toEqual(["/signed-out?link=spent", null]);
  });
});

describe("the home folder", () => {
  it("holds no secret in clear but the local agent's token, and the log holds none", async () => {
    const session = (await server.operator()).cookie.split("=")[1];
    const link = new URL(server.link).searchParams.get("token");
    const added = await server.addAgent("secretive");
    await submitCall(added.api);

    expect([session, link, added.token].flatMap(filesHolding)).toEqual([]);
    expect(filesHolding(server.token)).toEqual([join(server.home, "server.json")]);
    for (const secret of [session, added.token, server.token]) expect(server.output()).not.toContain(secret);
    expect(server.output().split(link)).toHaveLength(2);
  });

  it.skipIf(process.platform === "win32")("is closed to other users", () => {
    const mode = (path) => (statSync(path).mode & 0o777).toString(8);
    expect(mode(server.home)).toBe("700");
    expect(new Set(filesInHome().map(mode))).toEqual(new Set(["600"]));
  });
});

describe("open", () => {
  const PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
  const hasPty = spawnSync("python3", ["-c", "import pty"]).status === 0;
  const openInTerminal = (env) =>
    spawnSync("python3", ["-c", PTY, process.execPath, BIN, "open", "--no-open"], {
      env: cleanEnv(env),
      encoding: "utf8",
    });

  it("gives no link without a terminal", async () => {
    const { exit, json } = await server.json(["open"]);
    expect([exit, json.error.code]).toEqual([1, "forbidden"]);
  });

  it.skipIf(!hasPty)("gives a terminal a link that works once, and is nowhere on disk", async () => {
    const [link, token] = /http\S+token=([\w-]+)/.exec(openInTerminal(server.env).stdout);
    expect(filesHolding(token)).toEqual([]);
    expect((await (await signInAt(link)).get("/settings")).status).toBe(200);
    expect((await follow(link)).headers.get("set-cookie")).toBeNull();
  });

  it.skipIf(!hasPty)("points to serve when the store has never been served", () => {
    const { status, stdout } = openInTerminal({ GATEBOOK_HOME: scratchDir() });
    expect([status, stdout]).toEqual([1, expect.stringContaining("serve`")]);
  });
});

describe("agent", () => {
  it("add, list and revoke take effect on a running server", async () => {
    const scout = await server.addAgent("scout");
    const call = await submitCall(scout.api);
    expect(await server.api("GET", `/calls/${call.id}`)).toMatchObject({ status: 404 });
    expect((await server.cli(["agent", "list"])).stdout).toMatch(/^- scout: added /m);

    expect((await server.json(["agent", "revoke", "scout"])).json).toEqual({ ok: true, name: "scout" });
    expect(await scout.api("GET", "/status")).toMatchObject({ status: 401 });
    expect((await server.cli(["agent", "list"])).stdout).toMatch(/^- scout: revoked /m);
  });

  it.each([
    [["add", "local"], "is taken"],
    [["add", "two words"], "letters, digits"],
    [["revoke", "nobody"], "no agent named nobody"],
  ])("refuses %j", async (args, words) => {
    expect(await server.cli(["agent", ...args])).toMatchObject({ exit: 1, stderr: expect.stringContaining(words) });
  });
});

it("keeps decisions, claims, tokens and cookies through kill -9, and ends the old link", async () => {
  const operator = await server.operator();
  const [spent, denied] = [await submitCall(server.api), await submitCall(server.api)];
  const claim = () => server.api("POST", `/calls/${spent.id}/claim`, { exact_call: spent.exact_call });
  const oldLink = server.link;
  await operator.decide(spent, "approve");
  await claim();
  await operator.decide(denied, "deny", { note: "Not this thread" });

  await server.restart("SIGKILL");

  expect((await server.api("GET", `/calls/${denied.id}`)).call).toMatchObject({
    state: "denied",
    note: "Not this thread",
  });
  expect((await claim()).error.code).toBe("already_claimed");
  expect((await operator.get("/settings")).status).toBe(200);
  expect((await follow(oldLink)).headers.get("set-cookie")).toBeNull();
});

describe("a start that cannot work", () => {
  const serve = (args, env = {}) =>
    gatebookJson(["serve", "--no-open", ...args], { env: { GATEBOOK_HOME: scratchDir(), ...env } });

  it("names every wrong setting, and repeats none", async () => {
    const env = { PORT: "http", GATEBOOK_APPROVAL_TTL: "24", GATEBOOK_DATABASE_URL: "mysql://me:hunter2@127.0.0.1/db" };
    const { exit, json, stdout } = await serve([], env);
    expect([exit, json.error.issues.map(({ path }) => path)]).toEqual([1, Object.keys(env)]);
    expect(stdout).not.toContain("hunter2");
  });

  it("says that the port is taken", async () => {
    expect((await serve(["--port", new URL(server.url).port])).json.error.message).toMatch(/is in use.*--port/);
  });

  it("binds no other address without a public one", async () => {
    expect((await serve(["--port", "0", "--host", "127.0.0.2"])).json.error.message).toContain("GATEBOOK_PUBLIC_URL");
  });

  it("takes a wrong flag as wrong usage", async () => {
    expect((await gatebook(["serve", "--port", "70000"])).exit).toBe(2);
  });
});
