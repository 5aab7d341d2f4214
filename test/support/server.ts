import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, cleanEnv, gatebook, gatebookJson, ROOT, scratchDir } from "./cli.ts";

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

async function launch(args, env, bin) {
  const child = spawn(process.execPath, [bin, "serve", "--no-open", ...args], { env: cleanEnv(env) });
  running.add(child);
  const exited = once(child, "exit").finally(() => running.delete(child));
  let output = "";
  const link = await new Promise((resolve, reject) => {
    const hear = (chunk) => {
      output += chunk;
      const found = /https?:\S+\/sign-in\?token=[\w-]+(?=\s)/.exec(output);
      if (found) resolve(found[0]);
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });
  return { child, exited, link, output: () => output };
}

export function actionId(name, root = ROOT) {
  const { node } = JSON.parse(readFileSync(join(root, ".next/server/server-reference-manifest.json"), "utf8"));
  const found = Object.entries(node).find(([, { exportedName }]) => exportedName === name);
  if (!found) throw new Error(`The build has no server action named ${name}.`);
  return found[0];
}

/** Calls a route as an agent. Resolves to the packet, with the HTTP status beside it. */
export const apiAt =
  (url, token) =>
  async (method, path, body = undefined) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: body === undefined || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    return { ...(await response.json()), status: response.status };
  };

/** Signs in with a link, and acts through the dashboard's real server actions, with no browser. */
export async function signInAt(link, { url = new URL(link).origin, root = ROOT } = {}) {
  const signedIn = await fetch(link, { redirect: "manual" });
  const cookie = signedIn.headers.getSetCookie()[0]?.split(";")[0] ?? "";

  async function actionWith(credentials, name, ...args) {
    const response = await fetch(`${url}/settings`, {
      method: "POST",
      headers: { ...credentials, origin: url, accept: "text/x-component", "next-action": actionId(name, root) },
      body: JSON.stringify(args),
    });
    const result = /^\w+:(\{"ok":.*)$/m.exec(await response.text());
    if (!result) throw new Error(`${name} gave no result (HTTP ${response.status}).`);
    return JSON.parse(result[1]);
  }

  const action = (...call) => actionWith({ cookie }, ...call);
  const decide = (call, decision, more = {}) =>
    action("decideAction", call.id, { revision: call.revision, digest: call.digest, decision, ...more });
  return {
    cookie,
    action,
    actionWith,
    decide,
    get: (path) => fetch(url + path, { headers: { cookie }, redirect: "manual" }),
  };
}

/** The built production server, on a free port and, unless told otherwise, an empty home folder. */
export async function startServer({ env = {}, home = scratchDir(), args = [], bin = BIN } = {}) {
  const serverEnv = { GATEBOOK_HOME: home, PORT: "0", ...env };
  let current = await launch(args, serverEnv, bin);
  // The demo makes its own home folder, and names it in the command that it prints.
  const realHome = /GATEBOOK_HOME=(\S+)/.exec(current.output())?.[1] ?? home;
  const { url, token } = JSON.parse(readFileSync(join(realHome, "server.json"), "utf8"));
  const cliEnv = { ...serverEnv, GATEBOOK_HOME: realHome };
  const withEnv = (options) => ({ ...options, env: { ...cliEnv, ...options.env } });
  let operator = null;

  const server = {
    url,
    token,
    home: realHome,
    env: cliEnv,
    api: apiAt(url, token),
    get link() {
      return current.link;
    },
    get pid() {
      return current.child.pid;
    },
    output: () => current.output(),
    cli: (cliArgs, options = {}) => gatebook(cliArgs, withEnv(options)),
    json: (cliArgs, options = {}) => gatebookJson(cliArgs, withEnv(options)),
    operator: () => (operator ??= signInAt(current.link, { root: join(bin, "../..") })),
    async addAgent(name) {
      const added = (await server.json(["agent", "add", name])).json;
      return { token: added.token, api: apiAt(url, added.token) };
    },
    /** Resolves to the exit code. */
    async stop(signal = "SIGTERM") {
      current.child.kill(signal);
      return (await current.exited)[0];
    },
    /** On the same port and home folder. */
    async start() {
      current = await launch(args, { ...serverEnv, PORT: new URL(url).port }, bin);
    },
    async restart(signal = "SIGKILL") {
      await server.stop(signal);
      await server.start();
    },
  };
  return server;
}
