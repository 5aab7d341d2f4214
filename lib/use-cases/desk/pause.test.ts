import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf } from "../../../test/support/history.ts";
import { setPaused } from "./pause.ts";
import { readStatus } from "./read-status.ts";

it("refuses claims and keeps their approvals, while receipts still come in", async () => {
  const desk = await openDesk();
  const [approved, claimed] = [await desk.approved(), await desk.claimed()];
  await setPaused(desk.operator, true);
  expect(await readStatus(desk.agent)).toMatchObject({ paused: true, should_run: false });
  expect(await refusalOf(desk.claim(approved))).toMatchObject({ code: "paused", call: { state: "approved" } });
  expect((await desk.receipt(claimed, "sent")).state).toBe("sent");

  await setPaused(desk.operator, false);
  expect((await desk.claim(approved)).call.state).toBe("claimed");
});

it("is ended by no agent, and by no value but false", async () => {
  const desk = await openDesk();
  await setPaused(desk.operator, true);
  expect((await refusalOf(setPaused(desk.agent, false))).code).toBe("forbidden");
  expect((await refusalOf(setPaused(desk.operator, undefined))).code).toBe("invalid_input");
  expect((await readStatus(desk.agent)).paused).toBe(true);
});
