import { spawnSync } from "node:child_process";
import { findBrowser } from "./browser.ts";

if (!findBrowser())
  spawnSync("npm exec --no -- playwright install chromium --no-shell", { shell: true, stdio: "inherit" });

if (!findBrowser()) {
  console.error(`The browser tests need Chromium or Chrome, and none could be found or downloaded. Install one:

  Debian or Ubuntu   sudo apt-get install chromium
  macOS              brew install --cask google-chrome

or set CHROME_PATH to its program, then run npm test again.`);
  process.exit(1);
}
