import { openApiDocument } from "@/lib/api/openapi.ts";
import { runningDesk } from "@/lib/server/running.ts";

export const GET = (): Response => Response.json(openApiDocument(runningDesk().origin));
