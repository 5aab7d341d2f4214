import { cache } from "react";
import { readOverview } from "@/lib/use-cases/screens/read-overview.ts";

/** Read once a request, though the title, the header and the inbox all show it. */
export const overviewOf = cache(readOverview);
