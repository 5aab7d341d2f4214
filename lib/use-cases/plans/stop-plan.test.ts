import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf, request, sentences } from "../../../test/support/history.ts";
import { importSamplePlan } from "./import-plan.ts";
import { readPlan } from "./read-plan.ts";
import { stopPlan } from "./stop-plan.ts";

it("denies a plan's open calls, tells its safe ones to stop, and touches nothing else", async () => {
  const desk = await openDesk();
  const { id } = await importSamplePlan(desk.operator);
  const read = async () => (await readPlan(desk.agent, id)).plan;
  const [first] = (await read()).calls.filter(({ state }) => state !== "safe");
  await desk.decide(await request(desk, first, "Hello", { target_url_or_handle: "@team" }), "approve");
  const elsewhere = await desk.approved();

  expect((await refusalOf(stopPlan(desk.agent, id, {}))).code).toBe("forbidden");
  await stopPlan(desk.operator, id, { note: "Wrong market" });

  const plan = await read();
  const inState = (state) => plan.calls.filter((call) => call.state === state);
  expect(plan).toMatchObject({ stopped: true, first_screen: { waiting_on: "agent", agent_can_prepare: false } });
  expect(inState("denied")).toMatchObject(Array(4).fill({ note: "Wrong market" }));
  expect(inState("safe")).toMatchObject(
    Array(4).fill({ should_stop: true, next_action: expect.stringContaining("Stop") }),
  );
  expect(await desk.read(elsewhere)).toEqual(elsewhere);

  const before = await sentences(desk);
  await stopPlan(desk.operator, id, {});
  expect(await sentences(desk)).toEqual(before);
});

it.each([
  ["sent", "sent"],
  ["failed", "denied"],
])("lets a claim in flight be reported %s, which ends it as %s", async (outcome, state) => {
  const desk = await openDesk();
  const call = await desk.claimed();
  await stopPlan(desk.operator, call.plan, {});
  expect(await desk.read(call)).toMatchObject({ state: "claimed", should_stop: true });
  expect((await desk.receipt(call, outcome)).state).toBe(state);
});
