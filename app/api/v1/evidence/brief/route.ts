import { agentRoute } from "@/lib/server/agent-route.ts";
import { readBrief } from "@/lib/use-cases/evidence/read-evidence.ts";

export const GET = agentRoute<object>(readBrief);
