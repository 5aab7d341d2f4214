import { redirect } from "next/navigation";
import type { NextRequest } from "next/server";
import { runningDesk } from "@/lib/server/running.ts";
import { signedInContext, startSession } from "@/lib/server/session.ts";
import { signIn } from "@/lib/use-cases/access/sign-in.ts";

export async function GET(request: NextRequest): Promise<never> {
  const session = await signIn(runningDesk(), request.nextUrl.searchParams.get("token") ?? "");
  if (session) await startSession(session);
  redirect(session || (await signedInContext()) ? "/" : "/signed-out?link=spent");
}
