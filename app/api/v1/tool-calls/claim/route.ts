import { agentRoute } from "@/lib/server/agent-route.ts";
import { claimToolCall } from "@/lib/use-cases/calls/tool-calls.ts";

export const POST = agentRoute<object>(async (context, { json }) => claimToolCall(context, await json()));
