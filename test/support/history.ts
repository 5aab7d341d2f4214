import { readEvent } from "../../lib/ledger/events.ts";
import { sentence } from "../../lib/ledger/sentence.ts";
import { requestApproval } from "../../lib/use-cases/calls/request-approval.ts";
import { submitPlan } from "../../lib/use-cases/plans/submit-plan.ts";
import { exact } from "./plans.ts";

/** The whole ledger, as an operator reads it. */
export async function sentences({ store }) {
  const rows = await store.db.selectFrom("events").select("body").orderBy("seq").execute();
  return rows.map(({ body }) => sentence(readEvent(body)));
}

/** Resolves to the packet of a use case's refusal, as `{code, message, issues, call}`. */
export const refusalOf = (attempt) =>
  attempt.then(
    () => Promise.reject(new Error("It was not refused.")),
    (error) => (error.toPacket ? { ...error.toPacket().error, call: error.call } : Promise.reject(error)),
  );

/** The first call of a plan that comes with no text. */
export const proposed = async (desk, plan) => (await submitPlan(desk.agent, { plan })).plan.calls[0];

export const request = async (desk, call, ...args) =>
  (await requestApproval(desk.agent, call.id, { exact_call: exact(...args) })).call;

/** A call whose first send was reported failed, and whose second revision is pending. */
export const retried = async (desk) => request(desk, await desk.receipt(await desk.claimed(), "failed"), "Again");

export const replyWith = (id) => ({
  id,
  author: "acme-example",
  association: "NONE",
  is_maintainer: false,
  created_at: "2026-06-01T10:00:00Z",
  url: `https://forum.example.com/replies/${id}`,
});
