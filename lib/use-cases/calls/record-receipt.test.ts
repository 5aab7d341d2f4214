import { describe, expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf, retried, sentences } from "../../../test/support/history.ts";
import { DAY, MINUTE } from "../../text/duration.ts";
import { giveVerdict } from "./give-verdict.ts";
import { recordReceipt } from "./record-receipt.ts";

it("records a send once, with who allowed it, and never takes it back", async () => {
  const desk = await openDesk();
  const call = await desk.receipt(await desk.claimed(), "sent", { url: "https://example.com/p/1" });
  desk.advance(MINUTE);
  expect(await desk.receipt(call, "sent", { url: "https://example.com/p/2" })).toEqual(call);
  expect((await refusalOf(desk.receipt(call, "failed"))).code).toBe("wrong_state");
  expect((await sentences(desk)).at(-1)).toBe(
    "local reported revision 1 sent at https://example.com/p/1, on the approval of reviewer.",
  );
});

it.each(["javascript:alert(1)", "https://me:secret@example.com", "example.com"])("refuses the URL %s", async (url) => {
  const desk = await openDesk();
  expect((await refusalOf(desk.receipt(await desk.claimed(), "sent", { url }))).issues).toMatchObject([
    { path: "url" },
  ]);
});

it("shows a claim as unconfirmed after 15 minutes, and holds it until someone settles it", async () => {
  const desk = await openDesk();
  const call = await desk.claimed();
  desk.advance(15 * MINUTE - 1);
  expect((await desk.read(call)).unconfirmed).toBe(false);
  desk.advance(1);
  expect((await desk.read(call)).unconfirmed).toBe(true);
  desk.advance(365 * DAY);
  expect((await desk.read(call)).state).toBe("claimed");
  expect((await recordReceipt(desk.operator, call.id, { outcome: "failed" })).call).toMatchObject({
    state: "failed",
    unconfirmed: false,
  });
});

it("needs the revision after a second claim, so an old receipt cannot settle the new one", async () => {
  const desk = await openDesk();
  const { call } = await desk.claim(await desk.decide(await retried(desk), "approve"));
  expect((await refusalOf(desk.receipt(call, "failed"))).code).toBe("invalid_input");
  expect((await refusalOf(desk.receipt(call, "sent", { revision: 3 }))).code).toBe("wrong_state");
  expect((await desk.receipt(call, "failed", { revision: 1 })).state).toBe("claimed");
  expect((await desk.receipt(call, "sent", { revision: 2 })).state).toBe("sent");
});

describe("a send that was settled as failed, and went out after all", () => {
  it("voids a newer approval", async () => {
    const desk = await openDesk();
    const call = await desk.decide(await retried(desk), "approve");
    expect(await desk.receipt(call, "sent")).toMatchObject({ state: "pending", revision: 2, expires_at: null });
    expect((await sentences(desk)).at(-1)).toContain("revision 1 sent after all");
    expect((await refusalOf(desk.claim(call))).code).toBe("not_approved");
  });

  it("ends the replay of a newer claim", async () => {
    const desk = await openDesk();
    const { call } = await desk.claim(await desk.decide(await retried(desk), "approve"), { key: "k" });
    expect((await desk.receipt(call, "sent", { revision: 1 })).state).toBe("claimed");
    expect((await refusalOf(desk.claim(call, { key: "k" }))).code).toBe("already_claimed");
  });

  it("can be judged without taking over a newer approval, or its advice", async () => {
    const desk = await openDesk();
    const call = await desk.decide(await desk.receipt(await retried(desk), "sent"), "approve");
    const second = { ...desk.operator, actor: { kind: "operator", id: "operator_2", name: "second" } };
    await giveVerdict(second, call.id, { revision: 2, digest: call.digest, verdict: "continue" });

    expect((await desk.read(call)).next_action).toContain("Claim it");
    await desk.receipt((await desk.claim(call)).call, "sent", { revision: 2 });
    expect((await sentences(desk)).at(-1)).toContain("on the approval of reviewer");
  });
});
