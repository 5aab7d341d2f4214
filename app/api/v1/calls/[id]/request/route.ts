import { agentRoute } from "@/lib/server/agent-route.ts";
import { requestApproval } from "@/lib/use-cases/calls/request-approval.ts";

export const POST = agentRoute(async (context, { params, json }) => requestApproval(context, params.id, await json()));
