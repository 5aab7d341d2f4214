import { agentRoute } from "@/lib/server/agent-route.ts";

export const GET = agentRoute<object>(async () => ({ ok: true }));
