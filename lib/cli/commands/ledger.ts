import type { Command } from "commander";

export function register(program: Command): void {
  program.command("ledger").description("verify and export the record (needs the store)");
}
