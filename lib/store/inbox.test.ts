import { describe, expect, it } from "vitest";
import { openDesk } from "../../test/support/desk.ts";
import { proposed, replyWith, request, retried } from "../../test/support/history.ts";
import { safePlan } from "../../test/support/plans.ts";
import { LANES } from "../approvals/lanes.ts";
import { DAY, MINUTE } from "../text/duration.ts";
import { giveVerdict } from "../use-cases/calls/give-verdict.ts";
import { acknowledgeLateReceipt, recordReceipt } from "../use-cases/calls/record-receipt.ts";
import { labelReply, recordReplies } from "../use-cases/calls/replies.ts";
import { countLane, loadPreviews, readLane, waitingByPlan } from "./inbox.ts";

const idsIn = async (desk, lane, filter = {}) =>
  (await readLane(desk.store, lane, { limit: 50, ...filter }, desk.now())).map(({ call }) => call.id);

async function lanesOf(desk, { id }) {
  const lanes = await Promise.all(LANES.map((lane) => idsIn(desk, lane)));
  return LANES.filter((_, index) => lanes[index].includes(id));
}

it.each([
  ["safe", (desk) => proposed(desk, safePlan()), [], []],
  ["pending", (desk) => desk.pending(), ["decisions"], ["decisions"]],
  ["approved", (desk) => desk.approved(), ["cleared"], ["agents"]],
  ["claimed", (desk) => desk.claimed(), ["agents"], ["unconfirmed"]],
  ["sent", (desk) => desk.sent(), [], ["checks"]],
])("places a %s call now, and three days on", async (state, makeCall, now, afterwards) => {
  const desk = await openDesk();
  const call = await makeCall(desk);
  expect(await lanesOf(desk, call)).toEqual(now);
  desk.advance(3 * DAY);
  expect(await lanesOf(desk, call)).toEqual(afterwards);
  expect((await waitingByPlan(desk.store, [call.plan], desk.now())).has(call.plan)).toBe(
    !["safe", "approved"].includes(state),
  );
});

it("shows a call with many needs once, under the most urgent that is left", async () => {
  const desk = await openDesk();
  const { call } = await desk.claim(await desk.decide(await retried(desk), "approve"));
  await desk.receipt(call, "sent", { revision: 1 });
  await recordReplies(desk.operator, call.id, [replyWith("1")]);
  expect(await lanesOf(desk, call)).toEqual(["late"]);

  const steps = [
    [() => desk.advance(3 * DAY), "unconfirmed"],
    [() => recordReceipt(desk.operator, call.id, { outcome: "failed", revision: 2 }), "late"],
    [() => acknowledgeLateReceipt(desk.operator, call.id), "checks"],
    [() => giveVerdict(desk.operator, call.id, { revision: 2, digest: call.digest, verdict: "continue" }), "replies"],
    [() => labelReply(desk.operator, call.id, { reply_id: "1", label: "buyer" }), "agents"],
    [() => recordReplies(desk.operator, call.id, [replyWith("1"), replyWith("2")]), "replies"],
    [() => request(desk, call, "Once more"), "decisions"],
  ];
  for (const [step, lane] of steps) {
    await step();
    expect(await lanesOf(desk, call)).toEqual([lane]);
  }
});

it("puts the longest wait first, and pages", async () => {
  const desk = await openDesk();
  const [revised, first, second] = [await desk.pending(), await desk.pending(), await desk.pending()];
  desk.advance(MINUTE);
  await request(desk, revised, "Other");
  expect(await idsIn(desk, "decisions")).toEqual([first.id, second.id, revised.id]);
  expect(await idsIn(desk, "decisions", { offset: 1, limit: 1 })).toEqual([second.id]);
});

describe("a filter", () => {
  it.each([
    [{ search: "ÉTÉ  forum" }, 1],
    [{ search: "%" }, 1],
    [{ search: "s_le" }, 0],
    [{ search: "\\" }, 0],
    [{ search: "a\0b" }, 1],
    [{ search: "draft" }, 0],
    [{ agent: "local" }, 2],
    [{ agent: "lo\0cal" }, 0],
  ])("%j finds %i", async (filter, count) => {
    const desk = await openDesk();
    await desk.pending("a\0b");
    await request(desk, await desk.pending("A draft"), "Été sale: 50% off");
    expect(await countLane(desk.store, "decisions", filter, desk.now())).toBe(count);
  });
});

it("previews the subject, else the first words on one line", async () => {
  const desk = await openDesk();
  const calls = [await desk.pending("Body", { subject: "Subject" }), await desk.pending("\n\nOne\r\nTwo")];
  const previews = await loadPreviews(
    desk.store,
    calls.map(({ id }) => id),
  );
  expect(calls.map(({ id }) => previews.get(id))).toEqual(["Subject", "One Two"]);
});
