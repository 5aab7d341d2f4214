import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/gatebook.js");

const scratch = mkdtempSync(join(tmpdir(), "gatebook-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const scratchDir = () => mkdtempSync(join(scratch, "dir-"));

/** Writes text or bytes as they are, and anything else as JSON. */
export function scratchFile(content, name = "input.json") {
  const path = join(scratchDir(), name);
  writeFileSync(path, typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
  return path;
}

/** The developer's own settings and tokens stay out, and GitHub is a closed loopback port unless a test says otherwise. */
export function cleanEnv(overrides = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(GATEBOOK_|GH_|GITHUB_|PORT$|NODE_ENV$)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    GATEBOOK_HOME: join(scratch, "unused-home"),
    GATEBOOK_GITHUB_API_URL: "http://127.0.0.1:9",
    ...overrides,
  };
}

/** Runs the built CLI. */
export function gatebook(args, { env = {}, input = "", cwd = undefined } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: cleanEnv(env), maxBuffer: 256 << 20 };
    const child = execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({
        exit: error ? (error.code ?? error.signal) : 0,
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

export const gatebookJson = (args, options = {}) => gatebook(["--format", "json", ...args], options);
