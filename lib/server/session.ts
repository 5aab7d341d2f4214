import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Operator } from "../approvals/actor.ts";
import { GatebookError } from "../errors.ts";
import { SECOND } from "../text/duration.ts";
import { authenticateOperator, SESSION_LIFETIME, signOut } from "../use-cases/access/sign-in.ts";
import { type RunningDesk, runningDesk } from "./running.ts";

export type OperatorContext = RunningDesk & { actor: Operator };

// Cookies ignore ports, so two stores on one machine would overwrite a shared name.
const cookieName = (): string => `gatebook_${runningDesk().store.id}`;

async function sessionCookie(): Promise<string | undefined> {
  const jar = await cookies();
  return jar.get(cookieName())?.value;
}

export async function startSession(session: string): Promise<void> {
  const secure = runningDesk().origin.startsWith("https:");
  const maxAge = SESSION_LIFETIME / SECOND;
  (await cookies()).set(cookieName(), session, { httpOnly: true, sameSite: "lax", secure, maxAge });
}

export async function endSession(): Promise<void> {
  await signOut(runningDesk(), (await sessionCookie()) ?? "");
  (await cookies()).delete(cookieName());
}

export const signedInContext = cache(async (): Promise<OperatorContext | null> => {
  const session = await sessionCookie();
  const actor = await authenticateOperator(runningDesk(), session);
  return actor && { ...runningDesk(), actor };
});

/** For pages. Each one calls it: Next can render a page without its layout. */
export async function pageContext(): Promise<OperatorContext> {
  return (await signedInContext()) ?? redirect("/signed-out");
}

/** For actions and routes. */
export async function operatorContext(): Promise<OperatorContext> {
  const context = await signedInContext();
  if (context) return context;
  throw new GatebookError(
    "unauthenticated",
    "You are signed out, so nothing was changed. Sign in again in another tab.",
  );
}
