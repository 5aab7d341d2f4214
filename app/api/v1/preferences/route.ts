import { agentRoute } from "@/lib/server/agent-route.ts";
import { recallPreferences } from "@/lib/use-cases/preferences/recall-preferences.ts";

export const GET = agentRoute<object>((context, { search }) => recallPreferences(context, search));
