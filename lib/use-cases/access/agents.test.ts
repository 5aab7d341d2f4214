import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf } from "../../../test/support/history.ts";
import { addAgent, authenticateAgent, listAgents, localToken, revokeAgent } from "./agents.ts";

const scout = { name: "scout" };

it("never honours a revoked token again, though its agent is added anew", async () => {
  const desk = await openDesk();
  const old = await addAgent(desk.operator, scout);
  await revokeAgent(desk.operator, scout);
  const { token } = await addAgent(desk.operator, scout);
  expect(await authenticateAgent(desk, token)).toEqual({ kind: "agent", ...scout });
  for (const bad of [old.token, "", undefined])
    expect((await refusalOf(authenticateAgent(desk, bad))).code).toBe("unauthenticated");
});

it("keeps the home folder's token while it is local's, and gives a revoked local none", async () => {
  const desk = await openDesk();
  const token = await localToken(desk, (await addAgent(desk.operator, scout)).token);
  expect((await authenticateAgent(desk, token)).name).toBe("local");
  expect(await localToken(desk, token)).toBe(token);
  await revokeAgent(desk.operator, { name: "local" });
  expect(await localToken(desk, token)).toBeUndefined();
});

it.each([addAgent, revokeAgent, listAgents])("lets no agent manage agents", async (useCase) => {
  const desk = await openDesk();
  expect((await refusalOf(useCase(desk.agent, scout))).code).toBe("forbidden");
});

it("refuses a text that holds one of its own tokens", async () => {
  const desk = await openDesk();
  const { token } = await addAgent(desk.operator, scout);
  const refusal = await refusalOf(desk.pending(`Use ${token}`));
  expect([refusal.code, JSON.stringify(refusal).includes(token)]).toEqual(["invalid_input", false]);
});

it("keeps a credential pasted as a name out of the ledger and the error", async () => {
  const name = `ghp_${"a1B2".repeat(9)}`;
  const desk = await openDesk();
  for (const change of [addAgent, revokeAgent]) {
    const error = await change(desk.operator, { name }).catch((thrown) => thrown);
    expect(error.code).toBe("invalid_input");
    expect(JSON.stringify(error.toPacket())).not.toContain(name);
  }
});
