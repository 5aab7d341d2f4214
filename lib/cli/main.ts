#!/usr/bin/env node
import { loadBundle } from "./load-bundle.ts";

const args = process.argv.slice(2);

loadBundle<typeof import("./program.ts")>("program").run(args);
