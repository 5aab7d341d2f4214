import { submitRequest } from "../../api/requests.ts";
import type { SubmitResponse } from "../../api/responses.ts";
import { parseInput } from "../../text/parse.ts";
import { type Context, requireAgent } from "../context.ts";
import { readPlan } from "./read-plan.ts";
import { storePlan } from "./store-plan.ts";

export async function submitPlan(context: Context, input: unknown): Promise<SubmitResponse> {
  const agent = requireAgent(context).name;
  const { id, duplicate } = await storePlan(context, { ...parseInput(submitRequest, input, "the submission"), agent });
  return { ...(await readPlan(context, id)), duplicate };
}
