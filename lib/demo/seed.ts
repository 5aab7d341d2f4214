import { firstOperator } from "../use-cases/access/operators.ts";
import type { Desk } from "../use-cases/context.ts";
import { importSamplePlan } from "../use-cases/plans/import-plan.ts";

export async function seedDemo(desk: Desk): Promise<void> {
  const actor = await desk.store.write((transaction) => firstOperator(transaction, desk, "Demo operator"));
  await importSamplePlan({ ...desk, actor });
}
