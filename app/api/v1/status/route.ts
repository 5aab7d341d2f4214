import { agentRoute } from "@/lib/server/agent-route.ts";
import { readStatus } from "@/lib/use-cases/desk/read-status.ts";

export const GET = agentRoute<object>(readStatus);
