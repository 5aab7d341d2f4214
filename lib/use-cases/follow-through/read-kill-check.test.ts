import { expect, test } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { safePlan, widePlan } from "../../../test/support/plans.ts";
import { findCall } from "../calls/find-call.ts";
import { giveVerdict } from "../calls/give-verdict.ts";
import { observeCall } from "../calls/observe-call.ts";
import { stopPlan } from "../plans/stop-plan.ts";
import { submitPlan } from "../plans/submit-plan.ts";
import { readKillCheck } from "./read-kill-check.ts";

const checkOf = async ({ operator, store }, { id }) =>
  readKillCheck(operator, await findCall(store, operator.actor, id));

const kill = ({ operator }, { id, revision, digest }) =>
  giveVerdict(operator, id, { revision, digest, verdict: "killed", note: "Nobody came." });

test("amounts are summed for each unit, over every observation, shown or not", async () => {
  const desk = await openDesk();
  const call = await desk.sent();
  const observe = (amount, unit) => observeCall(desk.agent, call.id, { note: "Seen", amount, unit });
  await observe(0.1, "USD");
  await observe(0.2, "USD");
  await observe(-3, "EUR");
  for (let made = 0; made < 100; made++) await observe(1, "trials");

  const check = await checkOf(desk, call);
  expect(check.totals.map(({ total, unit }) => `${total} ${unit}`)).toEqual(["-3 EUR", "100 trials", "0.3 USD"]);
  expect([check.observations.length, check.hasEarlier]).toEqual([100, true]);
});

test("a kill offers the plan's live calls, until the plan is stopped, and keeps its own reason", async () => {
  const desk = await openDesk();
  const { plan } = await submitPlan(desk.agent, { plan: widePlan(4) });
  const edits = { message_text_or_signup_action: "Hello" };
  const call = await desk.decide(plan.calls[0], "approve", { edits });
  await desk.claim(call);
  await desk.receipt(call, "sent");
  await desk.decide(plan.calls[1], "deny", { note: "No." });
  expect(await checkOf(desk, call)).toMatchObject({ verdict: null, restOfPlan: 0 });

  await kill(desk, call);
  const verdict = { verdict: "killed", by: "reviewer", at: desk.now(), note: "Nobody came." };
  expect(await checkOf(desk, call)).toMatchObject({ verdict, restOfPlan: 2 });
  await stopPlan(desk.operator, plan.id, {});
  expect(await checkOf(desk, call)).toMatchObject({ verdict, restOfPlan: 0 });
});

test("a safe call that was its plan's only one leaves nothing to offer", async () => {
  const desk = await openDesk();
  const [call] = (await submitPlan(desk.agent, { plan: safePlan() })).plan.calls;
  await observeCall(desk.agent, call.id, { note: "Quiet" });
  await kill(desk, call);
  expect(await checkOf(desk, call)).toMatchObject({ verdict: { verdict: "killed" }, restOfPlan: 0 });
});
