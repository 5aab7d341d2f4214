import { BODY_LIMITS } from "@/lib/api/limits.ts";
import { agentRoute } from "@/lib/server/agent-route.ts";
import { addEvidence } from "@/lib/use-cases/evidence/add-evidence.ts";
import { listEvidence } from "@/lib/use-cases/evidence/read-evidence.ts";

export const GET = agentRoute<object>((context, { query }) => listEvidence(context, query));

export const POST = agentRoute<object>(async (context, { json }) =>
  addEvidence(context, await json(BODY_LIMITS.submission)),
);
