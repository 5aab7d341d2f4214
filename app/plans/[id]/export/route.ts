import { packetMarkdown } from "@/lib/planner/markdown.ts";
import { download, operatorRoute } from "@/lib/server/operator-route.ts";
import { readPlanPacket } from "@/lib/use-cases/screens/read-plans.ts";

export const GET = operatorRoute(async (context, { params, query }) => {
  const { plan_id, packet } = await readPlanPacket(context, params.id);
  return query.format === "markdown"
    ? download(packetMarkdown(packet), `${plan_id}.md`, "text/markdown; charset=utf-8")
    : download(`${JSON.stringify(packet, null, 2)}\n`, `${plan_id}.json`, "application/json");
});
