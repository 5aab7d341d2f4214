import { agentRoute } from "@/lib/server/agent-route.ts";
import { observeCall } from "@/lib/use-cases/calls/observe-call.ts";

export const POST = agentRoute(async (context, { params, json }) => observeCall(context, params.id, await json()));
