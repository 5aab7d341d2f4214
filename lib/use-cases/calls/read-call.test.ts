import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf, request } from "../../../test/support/history.ts";
import { readCall } from "./read-call.ts";

it("waits through a new revision, and answers on the decision", async () => {
  const desk = await openDesk();
  const call = await desk.pending();
  const waiting = readCall(desk.agent, call.id, { wait: "3600" });
  await sleep(20);
  const revised = await request(desk, call, "Other");
  await sleep(20);
  await desk.decide(revised, "deny", { note: "No" });
  expect((await waiting).call).toMatchObject({ state: "denied", revision: 2 });
});

it("answers with the undecided call when time is up, or the caller has gone", async () => {
  const desk = await openDesk();
  const call = await desk.pending();
  expect((await readCall(desk.agent, call.id, { wait: "0.02" })).call).toEqual(call);
  for (const signal of [AbortSignal.abort(), AbortSignal.timeout(20)]) {
    expect((await readCall(desk.agent, call.id, { wait: "3600" }, signal)).call).toEqual(call);
  }
  expect((await refusalOf(readCall(desk.agent, call.id, { wait: "3601" }))).code).toBe("invalid_input");
});

it("answers alike for another agent's call and for none", async () => {
  const desk = await openDesk();
  const { id, call_id, plan } = await desk.pending();
  const hidden = await refusalOf(readCall(desk.asAgent("other"), id));
  expect(hidden.code).toBe("not_found");
  for (const wrong of [call_id, plan, `${id}\0`]) expect(await refusalOf(readCall(desk.agent, wrong))).toEqual(hidden);
});
