import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "./cli.ts";

/** A folder to use as PATH, with a shell script for each named program. */
export function pathWith(scripts) {
  const folder = scratchDir();
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}
