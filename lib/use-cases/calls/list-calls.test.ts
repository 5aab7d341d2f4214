import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf } from "../../../test/support/history.ts";
import { widePlan } from "../../../test/support/plans.ts";
import { listResponse } from "../../api/responses.ts";
import { DAY } from "../../text/duration.ts";
import { submitPlan } from "../plans/submit-plan.ts";
import { listCalls } from "./list-calls.ts";

const ids = ({ calls }) => calls.map(({ id }) => id);

it("pages through an agent's own calls, newest first, undisturbed by new ones", async () => {
  const desk = await openDesk();
  const { plan } = await submitPlan(desk.agent, { plan: widePlan(4) });
  await submitPlan(desk.asAgent("other"), { plan: widePlan(2) });
  const first = await listCalls(desk.agent, { limit: "2" });
  await desk.pending();
  const second = await listCalls(desk.agent, { limit: "2", cursor: first.next_cursor });

  expect([...ids(first), ...ids(second)]).toEqual(ids(plan).toReversed());
  expect(second.next_cursor).toBeNull();
});

it("tells approved from expired by the clock, in the documented shape", async () => {
  const desk = await openDesk();
  const expired = await desk.approved();
  desk.advance(DAY);
  const approved = await desk.approved();
  expect(ids(await listCalls(desk.agent, { state: "expired" }))).toEqual([expired.id]);
  expect(listResponse.parse(await listCalls(desk.agent, { state: "approved" })).calls).toEqual([approved]);
});

it.each([{ state: "done" }, { cursor: "-1" }, { limit: "0" }, { limit: "201" }])(
  "refuses the query %j",
  async (query) => {
    const desk = await openDesk();
    expect((await refusalOf(listCalls(desk.agent, query))).issues).toMatchObject([{ path: Object.keys(query)[0] }]);
  },
);
