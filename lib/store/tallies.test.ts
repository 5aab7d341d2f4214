import { expect, it } from "vitest";
import { openDesk } from "../../test/support/desk.ts";
import { proposed } from "../../test/support/history.ts";
import { safePlan } from "../../test/support/plans.ts";
import { withdrawCall } from "../use-cases/calls/withdraw-call.ts";
import { importSamplePlan } from "../use-cases/plans/import-plan.ts";
import { stopPlan } from "../use-cases/plans/stop-plan.ts";
import { callsOfPlan } from "./calls.ts";
import { listPlans } from "./plans.ts";
import { readTallies } from "./tallies.ts";

async function openWork({ store }) {
  const tally = await readTallies(store);
  const plans = await listPlans(store, { openOnly: true, limit: 10 });
  return { plans: plans.length, gated: tally("open_gated"), safe: tally("open_safe") };
}

const NONE = { plans: 0, gated: 0, safe: 0 };

it("counts a plan's calls until its last gated one has ended", async () => {
  const desk = await openDesk();
  const { id } = await importSamplePlan(desk.operator);
  for (const call of (await callsOfPlan(desk.store, id)).filter(({ intent }) => intent.gated)) {
    expect(await openWork(desk)).toEqual({ plans: 1, gated: 4, safe: 4 });
    await withdrawCall(desk.agent, call.id);
  }
  expect(await openWork(desk)).toEqual(NONE);
});

it("counts a plan with no gated call until it is stopped", async () => {
  const desk = await openDesk();
  const { plan } = await proposed(desk, safePlan());
  expect(await openWork(desk)).toEqual({ plans: 1, gated: 0, safe: 1 });
  await stopPlan(desk.operator, plan, {});
  expect(await openWork(desk)).toEqual(NONE);
});
