import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { proposed } from "../../../test/support/history.ts";
import { safePlan } from "../../../test/support/plans.ts";
import { statusResponse } from "../../api/responses.ts";
import { DAY, MINUTE } from "../../text/duration.ts";
import { readAgent, readStatus } from "./read-status.ts";

it("counts an agent's own calls in every state", async () => {
  const desk = await openDesk();
  await desk.approved();
  desk.advance(DAY);
  await Promise.all([desk.approved(), desk.pending(), desk.pending(), desk.sent(), proposed(desk, safePlan())]);

  const { counts } = statusResponse.parse(await readStatus(desk.asAgent("other")));
  expect(Object.values(counts)).toEqual(Array(12).fill(0));
  expect((await readStatus(desk.agent)).counts).toEqual({
    ...counts,
    safe: 1,
    pending: 2,
    approved: 1,
    expired: 1,
    sent: 1,
  });
});

it.each([
  ["an unconfirmed send", 15 * MINUTE, (desk) => desk.claimed()],
  ["a kill check", 3 * DAY, (desk) => desk.sent()],
  [
    "a late send's kill check",
    3 * DAY,
    async (desk) => desk.receipt(await desk.receipt(await desk.claimed(), "failed"), "sent"),
  ],
])("waits on the user from the moment of %s", async (_name, after, makeCall) => {
  const desk = await openDesk();
  await makeCall(desk);
  desk.advance(after - 1);
  expect((await readStatus(desk.agent)).waiting_on).toBe("agent");
  desk.advance(1);
  expect((await readStatus(desk.agent)).waiting_on).toBe("user");
  expect((await readStatus(desk.asAgent("other"))).waiting_on).toBe("agent");
});

it("notes that the agent asked, but not that a hook did", async () => {
  const desk = await openDesk();
  await readAgent(desk.agent);
  expect((await readAgent(desk.agent)).should_run_consulted_at).toBeNull();
  await readStatus(desk.agent);
  expect((await readAgent(desk.agent)).should_run_consulted_at).toBe(desk.now());
});
