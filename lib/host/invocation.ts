import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { defaultHome } from "./home.ts";
import { findOnPath } from "./path-lookup.ts";

/** Quotes one word for a POSIX shell, only if it needs it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Where Gatebook is installed or cloned. Found from this file, since the process may be a user's own program. */
export function packageRoot(): string {
  // The package.json in dist only says which kind of module lies there.
  const isRoot = (folder: string) => basename(folder) !== "dist" && existsSync(join(folder, "package.json"));
  let folder = import.meta.dirname;
  while (!isRoot(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

export const binPath = (): string => join(packageRoot(), "dist", "gatebook.js");

/** What a user types to run this copy of Gatebook: `gatebook` when PATH leads here, else the bin's whole path. */
export function gatebookCommand(): string {
  const onPath = findOnPath("gatebook");
  // npm and npx put node_modules/.bin on PATH for one run only, so it will not be there in the user's shell.
  const lasting = onPath !== null && !/node_modules[\\/]\.bin/.test(onPath);
  return lasting && realpathSync(onPath) === binPath() ? "gatebook" : `node ${shellWord(binPath())}`;
}

/** The same, for the server that has this home folder. */
export const commandFor = (home: string): string =>
  home === defaultHome() ? gatebookCommand() : `GATEBOOK_HOME=${shellWord(home)} ${gatebookCommand()}`;
