import { agentRoute } from "@/lib/server/agent-route.ts";
import { recordReceipt } from "@/lib/use-cases/calls/record-receipt.ts";

export const POST = agentRoute(async (context, { params, json }) => recordReceipt(context, params.id, await json()));
