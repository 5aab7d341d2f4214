import { agentRoute } from "@/lib/server/agent-route.ts";
import { readPlan } from "@/lib/use-cases/plans/read-plan.ts";

export const GET = agentRoute((context, { params }) => readPlan(context, params.id));
