import { expect, test } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { sentence } from "../../ledger/sentence.ts";
import { verify } from "../../store/verify/index.ts";
import { decideCall } from "../calls/decide-call.ts";
import {
  acceptInvitation,
  cancelInvitation,
  INVITATION_LIFETIME,
  inviteOperator,
  readInvitation,
} from "./invitations.ts";
import { authenticateOperator, freshLink, signIn } from "./sign-in.ts";
import { readTeam, removeOperator } from "./team.ts";

const tokenOf = (link) => new URL(link).searchParams.get("token");
const invite = async (operator) => tokenOf((await inviteOperator(operator)).link);
const refusedAs = (code) => expect.objectContaining({ code });
const names = async (operator) => (await readTeam(operator)).operators.map(({ name }) => name);

async function join(desk, name) {
  const session = await acceptInvitation(desk, { token: await invite(desk.operator), name });
  return { ...desk, session, actor: await authenticateOperator(desk, session) };
}

async function lastSentences({ store }, count) {
  const rows = await store.db.selectFrom("events").select("body").orderBy("seq").execute();
  return rows.slice(-count).map(({ body }) => sentence(JSON.parse(body)));
}

test("an invitation can be looked at freely, lets in one of many who race, and is on record", async () => {
  const desk = await openDesk();
  const token = await invite(desk.operator);
  for (const _ of [1, 2]) expect(await readInvitation(desk, token)).toMatchObject({ invited_by: "reviewer" });
  for (const table of ["invitations", "events"]) {
    expect(JSON.stringify(await desk.store.db.selectFrom(table).selectAll().execute())).not.toContain(token);
  }

  const tries = await Promise.allSettled(["a", "b", "c"].map((name) => acceptInvitation(desk, { token, name })));
  expect(tries.map(({ reason }) => reason?.code ?? "in").sort()).toEqual(["in", "unauthenticated", "unauthenticated"]);
  const { name } = await authenticateOperator(desk, tries.find(({ value }) => value).value);
  expect(await names(desk.operator)).toEqual(["reviewer", name]);
  expect(await lastSentences(desk, 3)).toEqual([
    "reviewer made an invitation for a new operator.",
    `${name} joined, invited by reviewer.`,
    `${name} signed in.`,
  ]);
  await desk.store.snapshot(verify);
});

test.each(["", " ", "Reviewer", "a\0b", "a\u202eb", "x".repeat(61)])("the name %j leaves it open", async (name) => {
  const desk = await openDesk();
  const token = await invite(desk.operator);
  await expect(acceptInvitation(desk, { token, name })).rejects.toEqual(refusedAs("invalid_input"));
  expect(await readInvitation(desk, token)).toBeDefined();
});

test("one that was cancelled or ran out lets nobody in, and nor does a sign-in link", async () => {
  const desk = await openDesk();
  const accept = (token) => acceptInvitation(desk, { token, name: "editor" });
  const { id, link } = await inviteOperator(desk.operator);
  await cancelInvitation(desk.operator, id);
  expect(await lastSentences(desk, 1)).toEqual(["reviewer cancelled an invitation."]);
  await expect(cancelInvitation(desk.operator, id)).rejects.toEqual(refusedAs("not_found"));
  await expect(accept(tokenOf(link))).rejects.toEqual(refusedAs("unauthenticated"));
  await expect(accept(tokenOf(await freshLink(desk)))).rejects.toEqual(refusedAs("unauthenticated"));

  const token = await invite(desk.operator);
  expect(await signIn(desk, token)).toBeNull();
  desk.advance(INVITATION_LIFETIME);
  await expect(accept(token)).rejects.toEqual(refusedAs("unauthenticated"));
  expect(await readTeam(desk.operator)).toMatchObject({ operators: [{ name: "reviewer" }], invitations: [] });
});

test("removal ends sessions, links, invitations and a decision that was on its way", async () => {
  const desk = await openDesk();
  const editor = await join(desk, "editor");
  const [link, theirs, ours] = [await freshLink(desk, "editor"), await invite(editor), await invite(desk.operator)];
  const call = await desk.pending();
  expect(await removeOperator(desk.operator, editor.actor.id)).toBe("editor");

  expect(await authenticateOperator(desk, editor.session)).toBeNull();
  expect(await signIn(desk, tokenOf(link))).toBeNull();
  expect(await readInvitation(desk, theirs)).toBeUndefined();
  expect(await readInvitation(desk, ours)).toBeDefined();
  const approval = { revision: call.revision, digest: call.digest, decision: "approve" };
  await expect(decideCall(editor, call.id, approval)).rejects.toEqual(refusedAs("unauthenticated"));
  await expect(inviteOperator(editor)).rejects.toEqual(refusedAs("unauthenticated"));
  expect((await desk.read(call)).state).toBe("pending");
  await desk.store.snapshot(verify);
});

test("one operator is always left, even when two remove each other at once", async () => {
  const desk = await openDesk();
  const editor = await join(desk, "editor");
  await expect(removeOperator(editor, editor.actor.id)).rejects.toEqual(refusedAs("forbidden"));
  await Promise.allSettled([
    removeOperator(editor, desk.operator.actor.id),
    removeOperator(desk.operator, editor.actor.id),
  ]);
  expect(await names(desk.operator)).toHaveLength(1);
});

test("an agent can do none of it", async () => {
  const { agent, operator } = await openDesk();
  for (const useCase of [inviteOperator, cancelInvitation, readTeam, removeOperator]) {
    await expect(useCase(agent, operator.actor.id)).rejects.toEqual(refusedAs("forbidden"));
  }
});
