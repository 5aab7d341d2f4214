import * as z from "zod";
import { type ChartName, CSV_TABLES } from "@/components/outcomes/csv.ts";
import { download, operatorRoute } from "@/lib/server/operator-route.ts";
import { CSV_TYPE, csvFile } from "@/lib/text/csv.ts";
import { parseInput } from "@/lib/text/parse.ts";
import { readOutcomes } from "@/lib/use-cases/outcomes/read-outcomes.ts";

const querySchema = z.object({ chart: z.enum(Object.keys(CSV_TABLES) as ChartName[]) });

export const GET = operatorRoute<object>(async (context, { query }) => {
  const { chart } = parseInput(querySchema, query, "the query");
  const outcomes = await readOutcomes(context, query);
  const { from, to } = outcomes.range;
  const name = ["outcomes", chart, from && `from-${from}`, to && `through-${to}`].filter(Boolean).join("-");
  return download(csvFile(CSV_TABLES[chart](outcomes)), `${name}.csv`, CSV_TYPE);
});
