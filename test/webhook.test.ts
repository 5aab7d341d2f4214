import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { gatebook, scratchDir } from "./support/cli.ts";
import { submitCall } from "./support/plans.ts";
import { PATH_SECRET, startReceiver } from "./support/receiver.ts";
import { approvedOn, claimWith, serverForTest } from "./support/store.ts";

const eventually = (read) => expect.poll(read, { timeout: 45_000 });

async function serverWithWebhook(env = {}) {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  return { receiver, server: await serverForTest({ env: { ...receiver.env, ...env } }) };
}

test("a notice that was due while the receiver was down arrives signed, after a crash too", async () => {
  const { receiver, server } = await serverWithWebhook();
  await receiver.stop();
  const call = await submitCall(server.api, "A private draft");
  await eventually(server.output).toContain('"event":"notice_failed"');
  const log = server.output();
  await server.restart("SIGKILL");
  await receiver.start();

  await eventually(() => receiver.notices).toMatchObject([{ type: "call.needs_decision", data: { url: call.url } }]);
  const [{ id, body }] = receiver.notices;
  expect(receiver.forged).toEqual([]);
  expect(log).toContain(id);
  expect(log + body).not.toMatch(new RegExp(`private draft|${PATH_SECRET}|whsec_`));
  expect((await fetch(call.url, { redirect: "manual" })).headers.get("location")).toBe("/signed-out");
});

test("a kill check that fell due while the server was down is noticed when it is back", async () => {
  const { receiver, server } = await serverWithWebhook({ GATEBOOK_CHECK_AFTER: "2s" });
  const call = await approvedOn(server);
  await claimWith(server.api, call);
  const { check_at } = (await server.api("POST", `/calls/${call.id}/receipt`, { outcome: "sent" })).call;
  await server.stop();
  await sleep(Math.max(0, Date.parse(check_at) - Date.now()));
  await server.start();
  await eventually(receiver.summaries).toContain("A kill check is due.");
});

test("a receiver that never answers does not hold up a stop", async () => {
  const { receiver, server } = await serverWithWebhook();
  receiver.answer = () => {};
  await submitCall(server.api);
  await eventually(() => receiver.notices).toHaveLength(1);
  expect(await server.stop()).toBe(0);
  expect(server.output()).toContain("Gatebook was stopping");
});

test("an address without a valid secret stops the start, and neither is repeated", async () => {
  const webhook = { GATEBOOK_WEBHOOK_URL: `http://127.0.0.1/${PATH_SECRET}`, GATEBOOK_WEBHOOK_SECRET: "opensesame" };
  const env = { GATEBOOK_HOME: scratchDir(), PORT: "0", ...webhook };
  const { exit, stdout, stderr } = await gatebook(["serve", "--no-open"], { env });
  expect([exit, stderr]).toEqual([1, expect.stringContaining("needs GATEBOOK_WEBHOOK_SECRET")]);
  expect(stdout + stderr).not.toMatch(new RegExp(`opensesame|${PATH_SECRET}`));
});
