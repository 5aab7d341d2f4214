import type { Command } from "commander";
import { FINANCE_CONNECTOR_ID, financeMigrationMarkdown, financeMigrationPacket } from "../../connectors/finance.ts";
import { isGatebookError } from "../../errors.ts";
import { readInput } from "../../host/read-input.ts";
import { buildOneCallPlan } from "../../planner/build.ts";
import { toId } from "../../planner/build-input.ts";
import { packetMarkdown } from "../../planner/markdown.ts";
import { planPacket } from "../../planner/packet.ts";
import { buildSamplePlan } from "../../planner/sample.ts";
import type { Plan } from "../../planner/schema.ts";
import { DEFAULT_BRAND, PLAN_LIMITS } from "../../planner/vocabulary.ts";
import { refusal } from "../../text/issues.ts";
import { readJson } from "../../text/json-file.ts";
import { EXIT, print } from "../output.ts";

/** As commander hands them over, in camel case. The rest describe the call. */
type PlanFlags = { brand?: string; generatedAt?: string; scenario?: string; connectorId?: string };

const ownBrand = (): string | undefined => process.env.GATEBOOK_BRAND?.trim() || undefined;

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function printPacket(command: Command, value: unknown): void {
  const packet = planPacket(value, { brand: ownBrand() });
  print(command, packet, () => packetMarkdown(packet));
  if (!packet.ok) process.exitCode = EXIT.refused;
}

function build({ brand, generatedAt, scenario, ...callFlags }: PlanFlags): Plan {
  const options = {
    brand: brand ?? ownBrand() ?? DEFAULT_BRAND,
    generated_at: generatedAt ?? new Date().toISOString().replace(/\.\d+Z$/, "Z"),
  };
  const call = Object.fromEntries(Object.entries(callFlags).map(([name, value]) => [snakeCase(name), value]));

  if (callFlags.connectorId === undefined) {
    const strays = Object.keys(call).map((path) => ({ path, message: "describes a call, so it needs --connector-id" }));
    if (strays.length > 0) throw refusal("these flags", strays);
    return buildSamplePlan({ ...options, scenario });
  }
  if (scenario !== undefined) {
    throw refusal("these flags", [
      { path: "scenario", message: "names the sample, so it cannot go with --connector-id" },
    ]);
  }
  return buildOneCallPlan(call, options);
}

/** The builder names fields, but what the user typed was flags. */
function inTermsOfFlags(error: unknown): unknown {
  if (!isGatebookError(error) || !error.issues) return error;
  const issues = error.issues.map(({ path, message }) => ({ path: `--${path.replaceAll("_", "-")}`, message }));
  return refusal("these flags", issues);
}

export function plan(flags: PlanFlags, command: Command): void {
  if (toId(flags.connectorId ?? "") === FINANCE_CONNECTOR_ID) {
    print(command, financeMigrationPacket(), financeMigrationMarkdown);
    return;
  }
  try {
    printPacket(command, build(flags));
  } catch (error) {
    throw inTermsOfFlags(error);
  }
}

export async function validate(file: string, command: Command): Promise<void> {
  const bytes = await readInput(file, PLAN_LIMITS.bytes);
  printPacket(command, readJson(bytes, file === "-" ? "Standard input" : file));
}
