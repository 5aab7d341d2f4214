import { Command, CommanderError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { systemCode } from "../errors.ts";
import { GROUPS } from "./groups.ts";
import { EXIT, printFailure } from "./output.ts";
import { safeUsageError } from "./usage-error.ts";

function groupsFor(args: string[]) {
  const name = args.find((arg, index) => !arg.startsWith("-") && args[index - 1] !== "--format");
  const chosen = GROUPS.filter((group) => name !== undefined && group.commands.includes(name));
  return chosen.length > 0 ? chosen : GROUPS;
}

export async function run(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no fault of ours.
  process.stdout.on("error", (error) => {
    if (systemCode(error) !== "EPIPE") throw error;
    process.exit();
  });

  const program = new Command("gatebook")
    .description("Review and record the exact calls that AI agents want to make in the outside world.")
    .version(manifest.version)
    .addOption(
      new Option("--format <format>", "how to print the result").choices(["markdown", "json"]).default("markdown"),
    )
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (complaint, write) => write(safeUsageError(complaint)) })
    .showHelpAfterError("Add --help to see what the command takes.")
    .exitOverride();
  for (const group of await Promise.all(groupsFor(args).map(({ load }) => load()))) group.register(program);

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    else printFailure(program, error);
  }
}
