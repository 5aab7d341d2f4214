import { useRouter } from "next/navigation";
import { useRef, useState, useTransition } from "react";
import type { ActionResult, Done, Refused } from "@/lib/server/act.ts";
import { useAnnounce } from "./announcer.tsx";
import { useHydrated } from "./use-hydrated.ts";

const NO_ANSWER: ActionResult<never> = {
  ok: false,
  error: {
    code: "no_server",
    message: "Gatebook did not answer, so this may not have been saved. What you typed is kept: check, then try again.",
  },
};

/** Runs server actions one at a time. Nothing counts as done until the server says so, and a refusal is kept to show. */
export function useAction() {
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<Refused | null>(null);
  const running = useRef(false);
  const announce = useAnnounce();
  const router = useRouter();
  const hydrated = useHydrated();

  function run<Data>(action: () => Promise<ActionResult<Data>>, onDone?: (done: Done<Data>) => void): void {
    // The second half of a double click can come before `pending` has rendered.
    if (running.current) return;
    running.current = true;
    setError(null);
    startTransition(async () => {
      const result = await action().catch(() => NO_ANSWER);
      running.current = false;
      if (!result.ok) return setError(result.error);
      announce(result.message);
      startTransition(() => {
        onDone?.(result);
        if (result.href) router.push(result.href);
      });
    });
  }

  return { run, error, clearError: () => setError(null), pending, busy: pending || !hydrated };
}
