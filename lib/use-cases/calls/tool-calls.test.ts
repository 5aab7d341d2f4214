import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf } from "../../../test/support/history.ts";
import { claimToolCall, recordToolReceipt } from "./tool-calls.ts";

const tool_call = { name: "Bash", input: { command: "gh pr merge 4" } };

it("spends one approval for each run of a tool call, and settles each by its own id", async () => {
  const desk = await openDesk();
  const [older, newer] = [await desk.approved("Merge", { tool_call }), await desk.approved("Merge", { tool_call })];
  const run = (id) => claimToolCall(desk.agent, { tool_call, tool_use_id: id, key: id });

  expect(await run("a")).toMatchObject({ call: { id: newer.id }, replay: false });
  expect(await run("a")).toMatchObject({ call: { id: newer.id }, replay: true });
  expect(await run("b")).toMatchObject({ call: { id: older.id }, replay: false });
  expect((await refusalOf(run("c"))).code).toBe("already_claimed");

  await recordToolReceipt(desk.agent, { tool_call, tool_use_id: "b", outcome: "sent" });
  expect([(await desk.read(older)).state, (await desk.read(newer)).state]).toEqual(["sent", "claimed"]);
});

it("keeps a tool call's approval for that tool call, that agent and the hook", async () => {
  const desk = await openDesk();
  const call = await desk.approved("Merge", { tool_call });
  const codeOf = async (attempt) => (await refusalOf(attempt)).code;

  expect(await codeOf(claimToolCall(desk.agent, { tool_call: { name: "Bash", input: { command: "ls" } } }))).toBe(
    "not_found",
  );
  expect(await codeOf(claimToolCall(desk.asAgent("other"), { tool_call }))).toBe("not_found");
  expect(await codeOf(claimToolCall(desk.agent, { tool_call, tool_use_id: "\ud800" }))).toBe("invalid_input");
  expect(await codeOf(desk.claim(call))).toBe("forbidden");
  expect((await desk.read(call)).state).toBe("approved");
});
