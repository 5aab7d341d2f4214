import { BODY_LIMITS } from "@/lib/api/limits.ts";
import { agentRoute } from "@/lib/server/agent-route.ts";
import { submitPlan } from "@/lib/use-cases/plans/submit-plan.ts";

export const POST = agentRoute<object>(async (context, { json }) =>
  submitPlan(context, await json(BODY_LIMITS.submission)),
);
