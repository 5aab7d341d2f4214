import type { Command } from "commander";

export function registerPlanCommands(_group: Command): void {}
