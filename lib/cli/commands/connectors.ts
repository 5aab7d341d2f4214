import type { Command } from "commander";

export function registerConnectorCommands(_group: Command): void {}
