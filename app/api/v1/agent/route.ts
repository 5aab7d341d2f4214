import { agentRoute } from "@/lib/server/agent-route.ts";
import { readAgent } from "@/lib/use-cases/desk/read-status.ts";

export const GET = agentRoute<object>(readAgent);
