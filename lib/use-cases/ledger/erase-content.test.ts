import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { openDesk, POSTGRES_URL } from "../../../test/support/desk.ts";
import { exported, filesHolding } from "../../../test/support/ledger.ts";
import { exact, submission, widePlan } from "../../../test/support/plans.ts";
import { scanTable } from "../../store/scan.ts";
import { storeFile } from "../../store/store.ts";
import { TABLE_KEYS } from "../../store/table-keys.ts";
import { verify } from "../../store/verify/index.ts";
import { sha256 } from "../../text/digest.ts";
import { readAttachment, uploadAttachment } from "../calls/attachments.ts";
import { requestApproval } from "../calls/request-approval.ts";
import { submitPlan } from "../plans/submit-plan.ts";
import { readErasable } from "./erasable.ts";
import { eraseContent, finishErasing } from "./erase-content.ts";
import { readLedger } from "./read-ledger.ts";

const SECRET = "quokkazebra9917";
const TEXT = `The door code is ${SECRET} today.`;
// The word index leaves out the start that a word shares with the one before it.
const TAIL = SECRET.slice(3);
const SAME_PLACE = { target_ref: "thread", target_url: "https://forum.example.com/same" };

const erase = (desk, call, more = {}) =>
  eraseContent(desk.operator, call.id, { revision: 1, reason: "It held a code", ...more });
const request = (desk, call, ...args) => requestApproval(desk.agent, call.id, { exact_call: exact(...args) });
const erasures = async (desk) =>
  (await readLedger(desk.operator, {})).lines.filter(({ type }) => type === "revision_erased");
const wasErased = { issues: [{ message: expect.stringContaining("was erased by an operator") }] };

/** The tables, the files and the exports that hold the secret. */
async function placesOfSecret(desk) {
  const places = new Set(filesHolding(desk.settings.home, TAIL));
  for (const table of Object.keys(TABLE_KEYS)) {
    for await (const rows of scanTable(desk.store, table)) {
      if (rows.flatMap(Object.values).some((value) => String(value).includes(TAIL))) places.add(table);
    }
  }
  for (const format of ["jsonl", "csv"]) {
    if ((await exported(desk.operator, { format })).includes(TAIL)) places.add(format);
  }
  if ((await readLedger(desk.operator, { q: SECRET })).lines.length > 0) places.add("search");
  return [...places];
}

async function expectGone(desk) {
  expect(await placesOfSecret(desk)).toEqual([]);
  await desk.store.snapshot(verify);
}

async function attach(desk, content) {
  const bytes = Buffer.from(content);
  await uploadAttachment(desk.agent, sha256(bytes), bytes);
  return { name: "notes.txt", media_type: "text/plain", size: bytes.length, sha256: sha256(bytes) };
}

test("an erased text is nowhere, its approval is void, and the agent is told", async () => {
  const desk = await openDesk();
  const call = await desk.approved(TEXT);
  const plan = widePlan(300);
  const exact_calls = Object.fromEntries(plan.connector_calls.map(({ call_id }) => [call_id, exact(call_id)]));
  await submitPlan(desk.agent, { plan, exact_calls });
  const files = POSTGRES_URL ? [] : ["gatebook.db-wal"];
  expect(await placesOfSecret(desk)).toEqual(
    expect.arrayContaining([...files, "contents", "call_texts", "event_terms", "search"]),
  );

  expect(await erase(desk, call)).toEqual({ revisions: 1, scrubbed: true });
  await expectGone(desk);
  expect(await desk.read(call)).toMatchObject({
    state: "needs_revision",
    exact_call: null,
    note: "It held a code",
    next_action: expect.stringContaining("erased"),
  });
  await expect(desk.claim(call)).rejects.toMatchObject({ code: "not_approved" });
  await expect(request(desk, call, TEXT)).rejects.toMatchObject(wasErased);
  expect(await erase(desk, call)).toEqual({ revisions: 0, scrubbed: true });
  expect((await request(desk, call, "No code here.")).call).toMatchObject({ state: "pending", revision: 2 });
  await expectGone(desk);
});

test("every revision of every call that shares the exact call gets its event", async () => {
  const desk = await openDesk();
  const twice = await desk.pending(TEXT, {}, SAME_PLACE);
  await request(desk, twice, "Something else");
  await request(desk, twice, TEXT);
  const other = await desk.approved(TEXT, {}, { ...SAME_PLACE, money_metric: "trial requests" });
  const sent = await desk.sent(TEXT, {}, { ...SAME_PLACE, money_metric: "paid orders" });
  expect(await readErasable(desk.operator, twice.id, 1)).toMatchObject({ identical: 3, sameText: 0 });

  await erase(desk, twice);
  const hit = (await erasures(desk)).map(({ call, revision }) => `${call} ${revision}`);
  expect(hit.sort()).toEqual([`${twice.id} 1`, `${twice.id} 3`, `${other.id} 1`, `${sent.id} 1`].sort());
  const states = await Promise.all([twice, other, sent].map(async (call) => (await desk.read(call)).state));
  expect(states).toEqual(["needs_revision", "needs_revision", "sent"]);
  expect((await readLedger(desk.operator, { q: "something else" })).lines).toMatchObject([{ revision: 2 }]);
  await expectGone(desk);
});

test("the same message to other targets goes only when asked, and is then refused for any target", async () => {
  const desk = await openDesk();
  const [first, second] = [await desk.pending(TEXT), await desk.approved(TEXT)];
  await erase(desk, first);
  expect(await desk.read(second)).toMatchObject({ state: "approved", exact_call: exact(TEXT) });
  expect(await readErasable(desk.operator, first.id, 1)).toMatchObject({ identical: 0, sameText: 1 });

  expect(await erase(desk, first, { everywhere: true })).toMatchObject({ revisions: 1 });
  expect(await erase(desk, second, { everywhere: true })).toMatchObject({ revisions: 0 });
  await expect(submitPlan(desk.asAgent("scout"), submission(TEXT))).rejects.toMatchObject(wasErased);
  await expectGone(desk);
});

test("a revoked approval cannot be given again once its text is erased", async () => {
  const desk = await openDesk();
  const call = await desk.decide(await desk.approved(TEXT), "revoke");
  await erase(desk, call);
  await expect(desk.decide(call, "approve")).rejects.toMatchObject({ code: "invalid_input" });
  const edits = { message_text_or_signup_action: TEXT };
  await expect(desk.decide(call, "approve", { edits })).rejects.toMatchObject(wasErased);
});

test("an attachment goes from every revision that has it, even one whose text went first", async () => {
  const desk = await openDesk();
  const file = await attach(desk, `${"padding ".repeat(9000)}${SECRET}`);
  const first = await desk.pending("One", { attachments: [file] });
  const second = await desk.approved("Two", { attachments: [file, file] });
  await erase(desk, first);
  expect((await readErasable(desk.operator, first.id, 1)).attachments).toEqual([{ sha256: file.sha256, others: 1 }]);

  expect(await erase(desk, first, { attachment: file.sha256 })).toMatchObject({ revisions: 2 });
  await expectGone(desk);
  await expect(readAttachment(desk.operator, file.sha256)).rejects.toMatchObject({ code: "not_found" });
  await expect(desk.claim(second)).rejects.toMatchObject({ code: "not_approved" });
  await expect(request(desk, second, "Three", { attachments: [file] })).rejects.toMatchObject(wasErased);
  expect((await request(desk, second, "Two")).call.state).toBe("pending");
});

test("only an operator erases, with a reason, and only what the revision has", async () => {
  const desk = await openDesk();
  const call = await desk.pending(TEXT);
  const file = await attach(desk, "another call's file");
  await expect(erase({ operator: desk.agent }, call)).rejects.toMatchObject({ code: "forbidden" });
  await expect(erase(desk, call, { reason: " " })).rejects.toMatchObject({ issues: [{ path: "reason" }] });
  await expect(erase(desk, call, { revision: 2 })).rejects.toMatchObject({ code: "not_found" });
  await expect(erase(desk, call, { attachment: file.sha256 })).rejects.toMatchObject({ code: "not_found" });
  expect(await erasures(desk)).toEqual([]);
});

test.skipIf(POSTGRES_URL)(
  "says so when a reader keeps the old bytes alive, and can finish later",
  async () => {
    const desk = await openDesk();
    const call = await desk.pending(TEXT);
    const reader = new Database(storeFile(desk.settings.home));
    reader.exec("begin; select count(*) from events");
    expect(await erase(desk, call)).toEqual({ revisions: 1, scrubbed: false });
    expect(await readErasable(desk.operator, call.id, 1)).toMatchObject({ unfinished: true });

    reader.exec("rollback").close();
    await finishErasing(desk.operator);
    expect(await readErasable(desk.operator, call.id, 1)).toMatchObject({ unfinished: false });
    await expectGone(desk);
  },
  30_000,
);
