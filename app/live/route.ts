import { operatorRoute } from "@/lib/server/operator-route.ts";
import { readOverview } from "@/lib/use-cases/screens/read-overview.ts";

export const GET = operatorRoute<object>(async (context) =>
  Response.json({ marker: (await readOverview(context)).marker }),
);
