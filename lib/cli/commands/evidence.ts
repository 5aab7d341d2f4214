import type { Command } from "commander";

const actions = () => import("./evidence-actions.ts");

export function register(program: Command): void {
  const group = program.command("evidence").description("store evidence cards, and read the brief that they make");

  group
    .command("add")
    .description("store cards; one that is there already changes nothing")
    .argument("<file>", "one card, a list, JSON Lines or a probe's packet, or - for standard input")
    .option("--call <id>", "show them on this call's review page")
    .action(async (file, _flags, command) => (await actions()).add(command, file));

  group
    .command("list")
    .description("list cards, newest first")
    .option("--call <id>", "only those on this call")
    .option("--limit <n>", "how many, up to 200 (default: 50)")
    .option("--cursor <cursor>", "continue from the page before")
    .action(async (_flags, command) => (await actions()).list(command));

  group
    .command("brief")
    .description("print mature signals by claim, weak ones to watch, and stop conditions")
    .action(async (_flags, command) => (await actions()).brief(command));
}
