import fc from "fast-check";
import { expect, test } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { exported, followChain, jsonLines } from "../../../test/support/ledger.ts";
import { exact, submission, widePlan } from "../../../test/support/plans.ts";
import { ledgerHead } from "../../store/events.ts";
import { DAY, HOUR } from "../../text/duration.ts";
import { observeCall } from "../calls/observe-call.ts";
import { requestApproval } from "../calls/request-approval.ts";
import { submitPlan } from "../plans/submit-plan.ts";
import { exportLedger } from "./export-ledger.ts";
import { PAGE_SIZE, readLedger } from "./read-ledger.ts";

const linesOf = async (desk, filter) => (await readLedger(desk.operator, filter)).lines;
const callsOf = async (desk, filter) => [...new Set((await linesOf(desk, filter)).map(({ call }) => call))];

function submitMany(desk, count, text) {
  const plan = widePlan(count);
  const exact_calls = Object.fromEntries(plan.connector_calls.map(({ call_id }) => [call_id, exact(text)]));
  return submitPlan(desk.agent, { plan, exact_calls });
}

test("one search says who allowed a URL: as the target, in the message, or as a receipt's address", async () => {
  const desk = await openDesk();
  const target = await desk.approved("Hello", {}, { target_url: "https://site.example.com/t/1" });
  const inside = await desk.approved("See [this](https://site.example.com/t/2?ref=a), please.");
  const posted = await desk.claimed("Hello again");
  await desk.receipt(posted, "sent", { url: "https://site.example.com/t/3#reply-9" });
  const chinese = await desk.approved("请看https://site.example.com/t/4，谢谢");
  await desk.approved("The same words in another order: https://site.example.com/1/2/3/4/t");

  for (const [q, call] of [
    ["https://site.example.com/t/1", target],
    ["SITE.example.com/t/1/", target],
    ["Who allowed https://site.example.com/t/1?", target],
    ["https://site.example.com/t/2", inside],
    ["https://site.example.com/t/2?ref=a", inside],
    ["https://site.example.com/t/3#reply-9", posted],
    ["https://site.example.com/t/3", posted],
    ["https://site.example.com/t/4", chinese],
  ]) {
    const { approvals, loose } = await readLedger(desk.operator, { q });
    expect({ q, approvals, loose }).toMatchObject({
      approvals: [{ actor: "reviewer", deed: "approved revision 1", call: call.id }],
      loose: false,
    });
  }
});

test("later events never bury the approval, and a URL that nobody allowed names nobody", async () => {
  const desk = await openDesk();
  const call = await desk.sent("Hello", {}, { target_url: "https://site.example.com/t/1" });
  for (let count = 0; count < PAGE_SIZE; count++) await observeCall(desk.agent, call.id, { note: `look ${count}` });
  const found = await readLedger(desk.operator, { q: "https://site.example.com/t/1" });
  expect(found.lines.map(({ type }) => type)).not.toContain("call_approved");
  expect(found.approvals).toMatchObject([{ type: "call_approved", call: call.id }]);

  const near = await readLedger(desk.operator, { q: "https://site.example.com/t" });
  expect(near).toMatchObject({ loose: true, approvals: [], lines: { length: PAGE_SIZE } });
});

test("a search needs all of its words, in any script, whatever hides in them", async () => {
  const desk = await openDesk();
  const latin = await desk.pending("Ｃａｆé op\u200bens\0Monday", { subject: "Launch" });
  const chinese = await desk.pending("我们的新产品今天发布了Relay版");
  for (const q of ["café OPENS", "monday launch"]) expect(await callsOf(desk, { q })).toEqual([latin.id]);
  for (const q of ["产品", "新产品 发布", "品", "relay"]) expect(await callsOf(desk, { q })).toEqual([chinese.id]);
  for (const q of ["café 产品", "品产", "mon", "?", "café OR relay"]) expect(await callsOf(desk, { q })).toEqual([]);

  await desk.decide(latin, "deny", { note: "Too early" });
  expect(await linesOf(desk, { q: "denied early" })).toMatchObject([{ note: "Too early", channel: "Forum reply" }]);
});

test("no text is query syntax, and each finds itself", async () => {
  const desk = await openDesk();
  const syntax = fc.constantFrom(
    ...`" ' * ^ : ( ) { } , \\ % - + § \0 NEAR AND NOT terms: é 产 ・ İ a/b`.split(" "),
    " ",
  );
  const texts = fc.string({ unit: fc.oneof(syntax, fc.string({ unit: "grapheme", maxLength: 2 })), maxLength: 20 });
  const findsItself = fc.asyncProperty(texts, async (text) => {
    const call = await desk.pending(`word ${text}`);
    expect(await callsOf(desk, { q: `word ${text}`, agent: "local" })).toContain(call.id);
    expect(await linesOf(desk, { agent: `x${text}`, call: text, target: text })).toEqual([]);
  });
  await fc.assert(findsItself, { seed: 7, numRuns: 30 });
  const long = await desk.pending("é".repeat(50_000));
  expect(await callsOf(desk, { q: "é".repeat(2000) })).toEqual([long.id]);
});

test.each([undefined, "hello"])("filters narrow by agent, operator, target and call (search: %s)", async (q) => {
  const desk = await openDesk();
  const mine = await desk.approved("Hello", {}, { target_url: "https://site.example.com/a" });
  const [theirs] = (await submitPlan(desk.asAgent("scout"), submission("Hello"))).plan.calls;

  expect(await callsOf(desk, { q, agent: "scout" })).toEqual(q ? [theirs.id] : [theirs.id, null]);
  expect(await callsOf(desk, { q, target: "HTTPS://site.example.com/a/" })).toEqual([mine.id]);
  expect(await callsOf(desk, { q, call: theirs.id })).toEqual([theirs.id]);
  expect(await callsOf(desk, { q, call: theirs.id, agent: "local" })).toEqual([]);
  const approvals = await linesOf(desk, { q, operator: desk.operator.actor.id, agent: "local" });
  expect(approvals).toMatchObject([{ type: "call_approved", call: mine.id }]);
});

test.each([undefined, "hello"])("days are the viewer's own (search: %s)", async (q) => {
  const desk = await openDesk();
  desk.advance(DAY + 6 * HOUR - 1);
  const lastMoment = await desk.pending();
  desk.advance(1);
  const midnightInTokyo = await desk.pending();
  const on = async (day, tz) => (await callsOf(desk, { q, from: day, to: day, tz })).filter(Boolean);

  expect(await on("2026-06-02", "Asia/Tokyo")).toEqual([lastMoment.id]);
  expect(await on("2026-06-03", "Asia/Tokyo")).toEqual([midnightInTokyo.id]);
  expect(await on("2026-06-02")).toEqual([midnightInTokyo.id, lastMoment.id]);
  expect(await on("2026-06-09")).toEqual([]);
  expect(await on("2026-05-09")).toEqual([]);

  desk.advance(-1000);
  const clockSetBack = await desk.pending();
  expect(await on("2026-06-02", "Asia/Tokyo")).toEqual([clockSetBack.id, lastMoment.id]);
});

test("each event shows the target that the call had then", async () => {
  const desk = await openDesk();
  const call = await desk.approved("Hello", { target_url_or_handle: "@first" }, { target_url: undefined });
  await requestApproval(desk.agent, call.id, { exact_call: exact("Hello", { target_url_or_handle: "@second" }) });
  expect((await linesOf(desk, { call: call.id })).map(({ target }) => target)).toEqual([
    "@second",
    "@first",
    "@first",
    null,
  ]);
});

test.each([{}, { q: "hello" }])(
  "pages lead through every event and back, while new ones arrive (%o)",
  async (filter) => {
    const desk = await openDesk();
    await submitMany(desk, 120, "Hello");
    await submitMany(desk, 250, "Other");
    const expected = jsonLines(await exported(desk.operator, filter)).map(({ event }) => event.seq);
    expect(expected.length).toBe(filter.q ? 120 : (await ledgerHead(desk.store)).seq);

    const pages = [await readLedger(desk.operator, filter)];
    await desk.pending("Hello");
    while (pages.at(-1).older) pages.push(await readLedger(desk.operator, { ...filter, before: pages.at(-1).older }));
    expect(pages.flatMap(({ lines }) => lines.map(({ seq }) => seq))).toEqual(expected.reverse());
    expect(await linesOf(desk, { ...filter, after: pages[2].newer })).toEqual(pages[1].lines);
    expect(await readLedger(desk.operator, { ...filter, after: pages[0].lines[0].seq })).toMatchObject({ newer: null });
  },
);

test("the chain can be checked from an export alone, which ends at the head it began with", async () => {
  const desk = await openDesk();
  await submitMany(desk, 150, "Hello");
  await desk.decide(await desk.pending(), "deny", { note: "no\u2028\u202e\u009b\0 产品" });
  const text = await exported(desk.operator);
  expect(text).not.toMatch(/[\u2028\u202e\u009b]/);
  expect(followChain(text)).toBe((await ledgerHead(desk.store)).hash);
  expect(() => followChain(text.replace("产品", "品"))).toThrow("breaks the chain");

  const { head, chunks } = await exportLedger(desk.operator, {});
  let last = null;
  for await (last of chunks) await desk.pending();
  expect(last).toMatchObject({ events: head.seq, done: 1 });
});

test("no cell of the CSV can become a formula", async () => {
  const desk = await openDesk();
  const call = await desk.pending("Hello", { target_url_or_handle: "@acme" }, { target_url: undefined });
  await desk.decide(call, "deny", { note: '=SUM(1,"2");+3\n-4\u202e' });
  const [header, row] = (await exported(desk.operator, { format: "csv", q: "denied" })).split("\r\n");
  expect(header).toContain('"sentence","note","agent"');
  expect(row).toContain(`"reviewer denied revision 1.","'=SUM(1,""2"");'+3\n'-4[U+202E]","local"`);
  expect(row).toContain(`,"'@acme",`);
});

test("refuses agents, and filters that it cannot read", async () => {
  const desk = await openDesk();
  for (const read of [readLedger, exportLedger]) {
    await expect(read(desk.agent, {})).rejects.toMatchObject({ code: "forbidden" });
    for (const filter of [{ from: "2026-02-30" }, { to: "9999-12-31" }, { tz: "Nowhere" }]) {
      await expect(read(desk.operator, filter)).rejects.toMatchObject({ code: "invalid_input" });
    }
  }
  await expect(readLedger(desk.operator, { before: "1e99" })).rejects.toMatchObject({ code: "invalid_input" });
});
