import { describe, expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf, request, sentences } from "../../../test/support/history.ts";
import { exact } from "../../../test/support/plans.ts";
import { DAY } from "../../text/duration.ts";
import { setPaused } from "../desk/pause.ts";
import { stopPlan } from "../plans/stop-plan.ts";
import { claimCall } from "./claim-call.ts";

it("lets one of many simultaneous claims through", async () => {
  const desk = await openDesk();
  const call = await desk.approved();
  const results = await Promise.allSettled(Array.from({ length: 10 }, (_, key) => desk.claim(call, { key: `${key}` })));
  expect(results.map(({ reason }) => reason?.code ?? "ok").sort()).toEqual([...Array(9).fill("already_claimed"), "ok"]);
});

it("names what differs, records the attempt, and leaves the approval unspent", async () => {
  const desk = await openDesk();
  const call = await desk.approved();
  expect(await refusalOf(desk.claim(call, { exact_call: exact("Hello ", { channel: "Mail" }) }))).toMatchObject({
    code: "call_mismatch",
    issues: [{ path: "channel" }, { path: "message_text_or_signup_action" }],
    call: { state: "approved" },
  });
  expect((await sentences(desk)).at(-1)).toMatch(/^local was refused a claim: .* in channel, message_text/);
  expect(await desk.claim(call, { exact_call: exact("Hello") })).toMatchObject({ replay: false });
});

it("takes no digest in place of the call, and no claim from anyone else", async () => {
  const desk = await openDesk();
  const { id, digest, exact_call } = await desk.approved();
  expect((await refusalOf(claimCall(desk.agent, id, { digest }))).code).toBe("invalid_input");
  expect((await refusalOf(claimCall(desk.operator, id, { exact_call }))).code).toBe("forbidden");
  expect(await refusalOf(claimCall(desk.asAgent("other"), id, { exact_call }))).toMatchObject({
    code: "not_found",
    call: undefined,
  });
});

it("honours an approval until its last millisecond", async () => {
  const desk = await openDesk();
  const [early, late] = [await desk.approved(), await desk.approved()];
  desk.advance(DAY - 1);
  await desk.claim(early);
  desk.advance(1);
  expect(await refusalOf(desk.claim(late))).toMatchObject({ code: "expired", call: { state: "expired" } });
});

it("keeps an approval through a request for the same call, and voids it on any other", async () => {
  const desk = await openDesk();
  const call = await desk.approved();
  expect(await request(desk, call, "Hello")).toEqual(call);
  await request(desk, call, "Hello!");
  expect(await request(desk, call, "Hello")).toMatchObject({ revision: 3, digest: call.digest, expires_at: null });
  expect((await refusalOf(desk.claim(call))).code).toBe("not_approved");
});

describe("a claim whose answer was lost", () => {
  const key = "first run";

  it("is replayed, with nothing new on record", async () => {
    const desk = await openDesk();
    const { call } = await desk.claim(await desk.approved(), { key });
    const before = await sentences(desk);
    expect(await desk.claim(call, { key })).toEqual({ ok: true, call, replay: true });
    expect(await sentences(desk)).toEqual(before);
  });

  it.each([
    ["with another key", { key: "second run" }],
    ["with no key", { key: null }],
    ["with other content", { exact_call: exact("Other") }],
    ["after it was sent", {}, (desk, call) => desk.receipt(call, "sent")],
    ["after it failed", {}, (desk, call) => desk.receipt(call, "failed")],
    ["while paused", {}, (desk) => setPaused(desk.operator, true)],
    ["after its plan was stopped", {}, (desk, call) => stopPlan(desk.operator, call.plan, {})],
  ])("is already claimed %s", async (_name, change, meanwhile = undefined) => {
    const desk = await openDesk();
    const { call } = await desk.claim(await desk.approved(), { key });
    await meanwhile?.(desk, call);
    expect((await refusalOf(desk.claim(call, { key, ...change }))).code).toBe("already_claimed");
  });
});
