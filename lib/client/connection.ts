import { GatebookError } from "../errors.ts";
import { homeFolder, readServerFile } from "../host/home.ts";
import { gatebookCommand } from "../host/invocation.ts";

export type Connection = { url: string; token: string };

export const noServer = (reason: string, cause?: unknown): GatebookError =>
  new GatebookError(
    "no_server",
    `${reason} Start the server with \`${gatebookCommand()} serve\`, or set GATEBOOK_URL to one that is running.`,
    { cause },
  );

/** GATEBOOK_URL and GATEBOOK_TOKEN, each falling back to what `serve` left in the home folder. */
export function findConnection(env: NodeJS.ProcessEnv = process.env): Connection {
  const home = homeFolder(env);
  const saved = readServerFile(home);
  const url = env.GATEBOOK_URL || saved.url;
  const token = (env.GATEBOOK_TOKEN || saved.token)?.trim();

  if (!url) throw noServer(`No Gatebook server has run with the home folder ${home}.`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new GatebookError("invalid_input", "GATEBOOK_URL must be an address such as http://127.0.0.1:4780.");
  }
  if (!token || !/^[\w-]+$/.test(token)) {
    throw new GatebookError(
      "unauthenticated",
      "There is no usable agent token. Set GATEBOOK_TOKEN to one that the operator made in Settings.",
    );
  }
  return { url: new URL(url).origin, token };
}
