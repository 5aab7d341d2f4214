import { agentRoute } from "@/lib/server/agent-route.ts";
import { listCalls } from "@/lib/use-cases/calls/list-calls.ts";

export const GET = agentRoute<object>((context, { query }) => listCalls(context, query));
