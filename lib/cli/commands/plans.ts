import { type Command, Option } from "commander";
import {
  CALL_DEFAULTS,
  CONNECTOR_KINDS,
  DEFAULT_BRAND,
  SAMPLE_PLAN_ID,
  STAGES,
  VALUE_AXES,
} from "../../planner/vocabulary.ts";

const ownBrand = (): string | undefined => process.env.GATEBOOK_BRAND?.trim() || undefined;

// The builder applies the defaults, so that a flag which was never given can be told from one that was.
const choice = (flags: string, about: string, values: readonly string[], fallback: string) =>
  new Option(flags, `${about}; ${fallback} unless given`).choices(values);

export function registerPlanCommands(group: Command): void {
  group
    .command("plan")
    .description("build a plan and print its packet: the sample, or one call with --connector-id")
    .option("--brand <name>", `the brand the plan speaks for (default: GATEBOOK_BRAND, else ${DEFAULT_BRAND})`)
    .option("--generated-at <time>", "the plan's time, in ISO 8601 (default: now)")
    .option("--scenario <id>", `the sample plan's id (default: ${SAMPLE_PLAN_ID})`)
    .optionsGroup("Required for one call:")
    .option("--connector-id <id>", "the connector that makes the call")
    .option("--channel <text>", "where it happens, such as a forum thread")
    .option("--target-ref <text>", "what it is aimed at")
    .option("--money-metric <text>", "how it leads to money")
    .option("--success-metric <text>", "what counts as success")
    .option("--kill-condition <text>", "when to stop")
    .optionsGroup("Optional for one call:")
    .addOption(choice("--connector-kind <kind>", "the connector's kind", CONNECTOR_KINDS, CALL_DEFAULTS.connector_kind))
    .addOption(choice("--stage <stage>", "what the call does", STAGES, CALL_DEFAULTS.stage))
    .addOption(choice("--value-axis <axis>", "the value it seeks", VALUE_AXES, CALL_DEFAULTS.value_axis))
    .option("--target-url <url>", "a public https address, with no query or fragment")
    .option("--audience <text>", "who will see it")
    .option("--sender-identity <text>", 'who it comes from (default: "<brand> operator")')
    .option("--external-read", "the call reads public data")
    .option("--external-write-requested", "the call posts or sends, so it needs approval")
    .action(async (flags, command) => {
      const { printNewPlan } = await import("./plan-build.ts");
      printNewPlan(command, flags, ownBrand());
    });

  group
    .command("validate")
    .description("check a plan, or the plan inside a packet, and print its packet")
    .argument("<file>", "a JSON file, or - for standard input")
    .action(async (file, _flags, command) => {
      const { printValidation } = await import("./plan-validate.ts");
      await printValidation(command, file, ownBrand());
    });
}
