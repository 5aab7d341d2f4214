import { agentRoute } from "@/lib/server/agent-route.ts";
import { readCall } from "@/lib/use-cases/calls/read-call.ts";

export const GET = agentRoute((context, { params, query, signal }) => readCall(context, params.id, query, signal));
