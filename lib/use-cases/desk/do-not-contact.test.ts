import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf } from "../../../test/support/history.ts";
import { blockTarget, listBlockedTargets, unblockTarget } from "./do-not-contact.ts";

const to = (target) => ({ target_url_or_handle: target });

it("takes a request to a listed target and says so, but approves only an edit away from it", async () => {
  const desk = await openDesk();
  await blockTarget(desk.operator, { target: "@Team" });
  const call = await desk.pending("Hello", to("@team"));
  expect(call).toMatchObject({ do_not_contact: true, next_action: expect.stringContaining("do-not-contact") });
  expect(await refusalOf(desk.decide(call, "approve"))).toMatchObject({ code: "do_not_contact", call });
  expect(await desk.decide(call, "approve", { edits: to("@sales") })).toMatchObject({
    state: "approved",
    do_not_contact: false,
  });
});

it("keeps nothing of an edit towards a listed target", async () => {
  const desk = await openDesk();
  await blockTarget(desk.operator, { target: "@team" });
  const call = await desk.pending();
  expect(await refusalOf(desk.decide(call, "approve", { edits: to("@team") }))).toMatchObject({
    code: "do_not_contact",
    call,
  });
  expect(await desk.read(call)).toEqual(call);
});

it("holds back an earlier approval until an operator takes the target off", async () => {
  const desk = await openDesk();
  const call = await desk.approved("Hello", to("https://example.com/t/4#reply"));
  await blockTarget(desk.operator, { target: "https://example.com/t/4", note: "They asked" });
  await blockTarget(desk.operator, { target: "https://example.com/t/4/" });
  expect(await listBlockedTargets(desk.operator)).toMatchObject([{ by: "reviewer", note: "They asked" }]);
  expect((await refusalOf(desk.claim(call))).code).toBe("do_not_contact");

  const entry = { target: "https://EXAMPLE.com/t/4" };
  expect((await refusalOf(unblockTarget(desk.agent, entry))).code).toBe("forbidden");
  await unblockTarget(desk.operator, entry);
  expect((await desk.claim(call)).call.state).toBe("claimed");
});
