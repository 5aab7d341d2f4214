import { agentRoute } from "@/lib/server/agent-route.ts";
import { withdrawCall } from "@/lib/use-cases/calls/withdraw-call.ts";

export const POST = agentRoute((context, { params }) => withdrawCall(context, params.id));
