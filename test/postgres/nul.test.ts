// PostgreSQL's text cannot hold a NUL, and SQLite's can. Each case puts one in each text of its input in turn.
import { expect, test } from "vitest";
import { isGatebookError } from "../../lib/errors.ts";
import { verify } from "../../lib/store/verify/index.ts";
import { sha256 } from "../../lib/text/digest.ts";
import { addAgent, authenticateAgent, revokeAgent } from "../../lib/use-cases/access/agents.ts";
import { renameOperator } from "../../lib/use-cases/access/operators.ts";
import { authenticateOperator, freshLink, signIn } from "../../lib/use-cases/access/sign-in.ts";
import { readAttachment, uploadAttachment } from "../../lib/use-cases/calls/attachments.ts";
import { giveVerdict } from "../../lib/use-cases/calls/give-verdict.ts";
import { listCalls } from "../../lib/use-cases/calls/list-calls.ts";
import { observeCall } from "../../lib/use-cases/calls/observe-call.ts";
import { labelReply, recordReplies } from "../../lib/use-cases/calls/replies.ts";
import { requestApproval } from "../../lib/use-cases/calls/request-approval.ts";
import { claimToolCall, recordToolReceipt } from "../../lib/use-cases/calls/tool-calls.ts";
import { blockTarget, listBlockedTargets } from "../../lib/use-cases/desk/do-not-contact.ts";
import { setPaused } from "../../lib/use-cases/desk/pause.ts";
import { addEvidence } from "../../lib/use-cases/evidence/add-evidence.ts";
import { listEvidence } from "../../lib/use-cases/evidence/read-evidence.ts";
import { eraseContent } from "../../lib/use-cases/ledger/erase-content.ts";
import { readLedger } from "../../lib/use-cases/ledger/read-ledger.ts";
import { importOneCallPlan } from "../../lib/use-cases/plans/import-plan.ts";
import { readPlan } from "../../lib/use-cases/plans/read-plan.ts";
import { stopPlan } from "../../lib/use-cases/plans/stop-plan.ts";
import { submitPlan } from "../../lib/use-cases/plans/submit-plan.ts";
import { addPreference } from "../../lib/use-cases/preferences/change-preferences.ts";
import { readInbox } from "../../lib/use-cases/screens/read-inbox.ts";
import { readOverview } from "../../lib/use-cases/screens/read-overview.ts";
import { card } from "../support/cards.ts";
import { openDesk } from "../support/desk.ts";
import { exact, postPlan } from "../support/plans.ts";

function* withOneNul(value) {
  if (typeof value === "string") yield `${value.slice(0, -1)}\0${value.slice(-1)}`;
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    for (const changed of withOneNul(inner)) {
      yield Array.isArray(value) ? value.with(Number(key), changed) : { ...value, [key]: changed };
    }
  }
}

/** The answer or the refusal, without its random ids and the hashes over them. Any other error fails the test. */
async function outcome(answering) {
  const answer = await answering.catch((error) => (isGatebookError(error) ? error.toPacket() : Promise.reject(error)));
  return JSON.stringify(answer ?? null).replace(
    /\b(?:call|plan|operator|pref)_[\da-f]{16}\b|gbk_[\w-]+|(?<="hash":")\w+/g,
    "ID",
  );
}

const SAME_THREAD = { target_ref: "thread", target_url: "https://forum.example.com/t/1" };
const PLAN = postPlan(SAME_THREAD);
const CALL_ID = PLAN.connector_calls[0].call_id;
const TOOL_CALL = { name: "Bash", input: { command: "post hello" }, cwd: "/tmp/demo" };
const FILE = { name: "a.txt", media_type: "text/plain", size: 4, sha256: sha256("demo") };
const REPLY = {
  id: "r1",
  author: "acme_example",
  association: "NONE",
  is_maintainer: false,
  created_at: "2026-06-01T09:00:00Z",
  url: SAME_THREAD.target_url,
};

let submitted = 0;
const submit = async (desk, more = {}) =>
  (
    await submitPlan(desk.agent, {
      plan: PLAN,
      exact_calls: { [CALL_ID]: exact("Hello", more) },
      key: `${++submitted}`,
    })
  ).plan;
const pending = async (desk, more) => (await submit(desk, more)).calls[0];
const approved = async (desk, more) => desk.decide(await pending(desk, more), "approve");
const claimed = async (desk) => (await desk.claim(await approved(desk))).call;
const sent = async (desk) => desk.receipt(await claimed(desk), "sent");

const CASES = {
  "a plan": [{ plan: PLAN, key: "key" }, (desk, input) => submitPlan(desk.agent, input)],
  "an exact call": [
    {
      exact_call: exact("Hello", {
        ...{ connector_id: "forum", channel: "Forum reply", sender_identity: "@acme_example", target_ref: "thread" },
        ...{ target_url_or_handle: "@team", success_metric: "a trial", kill_condition: "no answer", subject: "Hi" },
        ...{ attachments: [FILE], tool_call: TOOL_CALL },
      }),
      preference_refs: ["short"],
    },
    async (desk, input) => {
      await uploadAttachment(desk.agent, FILE.sha256, Buffer.from("demo"));
      return desk.read((await requestApproval(desk.agent, (await pending(desk)).id, input)).call);
    },
  ],
  "a decision": [
    {
      note: "Fine",
      edits: exact("Edited", { subject: "Hi", sender_identity: "@acme", target_url_or_handle: "@team" }),
    },
    async (desk, input) => desk.read(await desk.decide(await pending(desk), "approve", input)),
  ],
  "a claim": [{ key: "key", command: "post" }, async (desk, input) => desk.claim(await approved(desk), input)],
  "a tool call": [
    { tool_call: TOOL_CALL, tool_use_id: "use" },
    async (desk, input) => {
      await approved(desk, { tool_call: input.tool_call });
      await claimToolCall(desk.agent, input);
      return recordToolReceipt(desk.agent, { ...input, outcome: "sent" });
    },
  ],
  "a receipt": [
    { url: SAME_THREAD.target_url, note: "Done" },
    async (desk, input) => desk.read(await desk.receipt(await claimed(desk), "sent", input)),
  ],
  "an observation": [
    { note: "A sale", amount: 1, unit: "USD" },
    async (desk, input) => observeCall(desk.agent, (await sent(desk)).id, input),
  ],
  "a verdict": [
    { verdict: "killed", note: "Quiet" },
    async (desk, input) => {
      const { id, revision, digest } = await sent(desk);
      return giveVerdict(desk.operator, id, { revision, digest, ...input });
    },
  ],
  "a reply": [
    REPLY,
    async (desk, reply) => {
      const { id } = await sent(desk);
      await recordReplies({ ...desk, actor: { kind: "system", name: "Gatebook" } }, id, [reply]);
      return labelReply(desk.operator, id, { reply_id: reply.id, label: "buyer" });
    },
  ],
  "a stop": [
    { note: "Enough" },
    async (desk, input) => {
      const { id } = await submit(desk);
      await stopPlan(desk.operator, id, input);
      return readPlan(desk.agent, id);
    },
  ],
  "a pause": ["Lunch", (desk, note) => setPaused(desk.operator, true, note).then(() => readOverview(desk.operator))],
  "a blocked target": [
    { target: "@team", note: "Asked" },
    (desk, input) => blockTarget(desk.operator, input).then(() => listBlockedTargets(desk.operator)),
  ],
  "a search": [
    { q: "Hello", agent: "local", lane: "decisions" },
    async (desk, input) => {
      await pending(desk, exact("Hell\0o"));
      return readInbox(desk.operator, input, await readOverview(desk.operator));
    },
  ],
  "an evidence card": [
    card(),
    (desk, input) => addEvidence(desk.agent, { cards: [input] }).then(() => listEvidence(desk.agent, {})),
  ],
  "a preference": [{ text: "Be brief", connector_id: "forum" }, (desk, input) => addPreference(desk.operator, input)],
  "a search of the ledger": [
    { q: "Hello", agent: "local", operator: "nobody", target: "@team", call: "none" },
    async (desk, filter) => {
      await pending(desk, exact("Hell\0o"));
      return Promise.all(Object.entries(filter).map(([name, value]) => readLedger(desk.operator, { [name]: value })));
    },
  ],
  "an erasure": [
    { revision: 1, reason: "Private" },
    async (desk, input) => eraseContent(desk.operator, (await pending(desk, exact(input.reason))).id, input),
  ],
  "a list": [{ state: "pending", cursor: "10" }, (desk, input) => listCalls(desk.agent, input)],
  "a name, an id or a secret": [
    "nobody",
    (desk, name) => {
      const { operator, agent } = desk;
      const named = [addAgent, revokeAgent, renameOperator].map((useCase) => useCase(operator, { name }));
      const lookUps = [authenticateAgent, authenticateOperator, signIn, freshLink, readPlan, readAttachment];
      const others = [desk.read({ id: name }), importOneCallPlan(operator, {}, name)];
      return Promise.all([...named, ...lookUps.map((useCase) => useCase(agent, name)), ...others].map(outcome));
    },
  ],
};

test.each(Object.entries(CASES))("a NUL in %s has the same outcome on both engines", async (_name, [input, act]) => {
  const [sqlite, postgres] = [await openDesk({ GATEBOOK_DATABASE_URL: "" }), await openDesk()];
  expect([sqlite.store.engine, postgres.store.engine]).toEqual(["sqlite", "postgres"]);
  // Without its NUL the input is accepted, so two refusals cannot agree for some other reason.
  for (const desk of [sqlite, postgres]) await act(desk, input);
  for (const variant of withOneNul(input)) {
    expect(await outcome(act(postgres, variant))).toBe(await outcome(act(sqlite, variant)));
  }
  expect((await postgres.store.snapshot(verify)).head.seq).toBe((await sqlite.store.snapshot(verify)).head.seq);
});

test("a text with a NUL is kept exactly, and can be claimed", async () => {
  const desk = await openDesk();
  const call = await desk.read(await desk.sent("a\0b"));
  expect(call).toMatchObject({ state: "sent", exact_call: exact("a\0b") });
});
