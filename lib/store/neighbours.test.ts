import { expect, it } from "vitest";
import { openDesk } from "../../test/support/desk.ts";
import { request } from "../../test/support/history.ts";
import { sha256 } from "../text/digest.ts";
import { loadCalls } from "./calls.ts";
import { callsDeniedWithText, callsToSameTarget } from "./neighbours.ts";

const ids = (calls) => calls.map(({ id }) => id);

it("finds what went to the same target or still may, newest first", async () => {
  const desk = await openDesk();
  const toTeam = ["Hello", { target_url_or_handle: "@team" }];
  const [sent, claimed, open] = [
    await desk.sent(...toTeam),
    await desk.claimed(...toTeam),
    await desk.approved(...toTeam),
  ];
  await desk.decide(await desk.pending(...toTeam), "deny", { note: "No" });
  await desk.sent();

  const [call] = await loadCalls(desk.store, [(await desk.pending("Hi", { target_url_or_handle: "@TEAM" })).id]);
  const found = await callsToSameTarget(desk.store, call);
  expect([ids(found.contacted), ids(found.open)]).toEqual([ids([claimed, sent]), ids([open])]);
});

it("finds the latest three denials of a text, but none that came after the text was changed", async () => {
  const desk = await openDesk();
  const deny = (call) => desk.decide(call, "deny", { note: "No" });
  const denied = [];
  while (denied.length < 6) denied.unshift(await deny(await desk.pending("Buy now")));
  await deny(await request(desk, await desk.pending("Buy now"), "Other"));
  await desk.pending("Buy now");
  expect(ids(await callsDeniedWithText(desk.store, sha256("Buy now")))).toEqual(ids(denied.slice(0, 3)));
});
