import { realpathSync } from "node:fs";
import { findOnPath } from "./path-lookup.ts";

/** Quotes one word for a POSIX shell, only if it needs it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The file that this process was started from: the package's bin. */
export const binPath = (): string => realpathSync(process.argv[1] ?? "");

/** What a user types to run this copy of Gatebook: `gatebook` when PATH leads here, else the bin's whole path. */
export function gatebookCommand(): string {
  const onPath = findOnPath("gatebook");
  // npm and npx put node_modules/.bin on PATH for one run only, so it will not be there in the user's shell.
  const lasting = onPath !== null && !/node_modules[\\/]\.bin/.test(onPath);
  return lasting && realpathSync(onPath) === binPath() ? "gatebook" : `node ${shellWord(binPath())}`;
}
