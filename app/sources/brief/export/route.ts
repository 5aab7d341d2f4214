import { briefMarkdown } from "@/lib/connectors/evidence/markdown.ts";
import { download, operatorRoute } from "@/lib/server/operator-route.ts";
import { readBrief } from "@/lib/use-cases/evidence/read-evidence.ts";

export const GET = operatorRoute<object>(async (context, { query }) => {
  const brief = await readBrief(context);
  return query.format === "markdown"
    ? download(`${briefMarkdown(brief)}\n`, "evidence-brief.md", "text/markdown; charset=utf-8")
    : download(`${JSON.stringify(brief, null, 2)}\n`, "evidence-brief.json", "application/json");
});
