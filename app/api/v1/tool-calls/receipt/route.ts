import { agentRoute } from "@/lib/server/agent-route.ts";
import { recordToolReceipt } from "@/lib/use-cases/calls/tool-calls.ts";

export const POST = agentRoute<object>(async (context, { json }) => recordToolReceipt(context, await json()));
