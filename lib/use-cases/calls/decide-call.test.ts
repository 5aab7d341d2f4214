import { describe, expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { proposed, refusalOf, request, sentences } from "../../../test/support/history.ts";
import { exact, postPlan } from "../../../test/support/plans.ts";
import { DAY, HOUR, later } from "../../text/duration.ts";
import { decideCall } from "./decide-call.ts";

it("is for operators alone", async () => {
  const desk = await openDesk();
  const { id, revision, digest } = await desk.pending();
  expect((await refusalOf(decideCall(desk.agent, id, { revision, digest, decision: "approve" }))).code).toBe(
    "forbidden",
  );
});

it("counts an approval's time from the decision, by the setting or the operator's choice", async () => {
  const desk = await openDesk({ GATEBOOK_APPROVAL_TTL: "2h" });
  const [usual, brief] = [await desk.pending(), await desk.pending()];
  desk.advance(DAY);
  expect((await desk.decide(usual, "approve")).expires_at).toBe(later(desk.now(), 2 * HOUR));
  expect((await desk.decide(brief, "approve", { ttl: "1h" })).expires_at).toBe(later(desk.now(), HOUR));
});

describe("notes", () => {
  it.each(["deny", "request_revision"])("are required to %s", async (decision) => {
    const desk = await openDesk();
    const refusal = await refusalOf(desk.decide(await desk.pending(), decision, { note: " " }));
    expect(refusal).toMatchObject({ code: "invalid_input", issues: [{ path: "note" }] });
  });

  it("have a default for a missing text, and each decision replaces the last one's", async () => {
    const desk = await openDesk();
    const asked = await desk.decide(await proposed(desk, postPlan()), "request_revision");
    expect(asked).toMatchObject({
      state: "needs_revision",
      note: "Please send the exact text.",
      decided_by: "reviewer",
    });
    const approved = await desk.decide(await request(desk, asked), "approve");
    expect(approved.note).toBeNull();
    expect(await desk.decide(approved, "deny", { note: "No" })).toMatchObject({
      note: "No",
      next_action: expect.stringContaining("do not try again"),
    });
  });
});

describe("a decision on what is no longer there", () => {
  it.each(["approve", "request_revision", "deny", "revoke"])(
    "cannot %s, even if the text came back",
    async (decision) => {
      const desk = await openDesk();
      const seen = await desk.pending("Hello");
      await request(desk, seen, "Other");
      const current = await request(desk, seen, "Hello");
      for (const view of [seen, { ...current, digest: "0".repeat(64) }]) {
        expect(await refusalOf(desk.decide(view, decision, { note: "Why" }))).toMatchObject({
          code: "stale",
          call: current,
        });
      }
    },
  );

  it("says who decided the same revision first", async () => {
    const desk = await openDesk();
    const seen = await desk.pending();
    await desk.decide(seen, "approve", { version: 1 });
    expect((await refusalOf(desk.decide(seen, "deny", { version: 1, note: "No" }))).message).toContain(
      "reviewer approved it",
    );
  });
});

describe("edit and approve", () => {
  it("stores what was typed with line feeds, and gives it to the agent in place of its draft", async () => {
    const desk = await openDesk();
    const draft = await desk.pending("Hello", { subject: "Hi\r\n" });
    const call = await desk.decide(draft, "approve", { edits: { ...exact(" One\r\nTwo\r\n"), subject: "Hi\n" } });

    expect(call).toMatchObject({
      state: "approved",
      revision: 2,
      edited: true,
      next_action: expect.stringContaining("edited"),
    });
    expect(call.exact_call).toEqual({ ...draft.exact_call, ...exact(" One\nTwo\n") });
    expect((await sentences(desk)).slice(-2)).toEqual(["reviewer wrote revision 2.", "reviewer approved revision 2."]);
    expect((await refusalOf(desk.claim(draft))).code).toBe("call_mismatch");
    expect((await desk.claim(call)).call.state).toBe("claimed");
  });

  it("leaves a text untouched when only the form rewrote its line ends", async () => {
    const desk = await openDesk();
    const draft = await desk.pending("a\nb\r\nc\rd\0");
    const call = await desk.decide(draft, "approve", { edits: { ...exact("a\r\nb\r\nc\r\nd\0"), subject: "" } });
    expect(call).toMatchObject({ revision: 1, edited: false, exact_call: exact("a\nb\r\nc\rd\0") });
  });

  it("approves a plan with no text only once there is a text and a target", async () => {
    const desk = await openDesk();
    const call = await proposed(desk, postPlan({ target_url: undefined }));
    const faultWith = async (edits) => (await refusalOf(desk.decide(call, "approve", { edits }))).issues[0].path;
    expect(await faultWith({})).toBe("message_text_or_signup_action");
    expect(await faultWith(exact())).toBe("target_url_or_handle");

    const edits = exact("Hello", { target_url_or_handle: "@team" });
    expect(await desk.decide(call, "approve", { edits })).toMatchObject({
      state: "approved",
      revision: 1,
      exact_call: edits,
    });
  });

  it("cannot reword a tool call, whose text is not what runs", async () => {
    const desk = await openDesk();
    const call = await desk.pending("Merge it", { tool_call: { name: "Bash", input: { command: "gh pr merge" } } });
    expect((await refusalOf(desk.decide(call, "approve", { edits: exact("Close it") }))).code).toBe("forbidden");
  });
});

it("approves an expired, revoked or failed call again as a new revision", async () => {
  const desk = await openDesk();
  const calls = [
    await desk.approved(),
    await desk.decide(await desk.approved(), "revoke"),
    await desk.receipt(await desk.claimed(), "failed"),
  ];
  desk.advance(DAY);
  for (const call of calls) {
    expect(await desk.decide(call, "approve")).toMatchObject({ state: "approved", revision: 2, edited: false });
    expect((await desk.claim(call)).replay).toBe(false);
  }
});
