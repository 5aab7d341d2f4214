import { agentRoute } from "@/lib/server/agent-route.ts";
import { claimCall } from "@/lib/use-cases/calls/claim-call.ts";

export const POST = agentRoute(async (context, { params, json }) => claimCall(context, params.id, await json()));
