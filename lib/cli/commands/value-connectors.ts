import type { Command } from "commander";
import { registerConnectorCommands } from "./connectors.ts";
import { registerPlanCommands } from "./plans.ts";

export function register(program: Command): void {
  const group = program.command("value-connectors").description("build and check plans, and read public sources");
  registerPlanCommands(group);
  registerConnectorCommands(group);
}
