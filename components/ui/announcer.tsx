"use client";

import { createContext, type ReactNode, use, useCallback, useEffect, useState } from "react";
import { Plain } from "./plain.tsx";

const SHOWN_FOR_MS = 5000;

const Announce = createContext<(message: string) => void>(() => {});

/** Tells the operator, and their screen reader, what an action did. */
export const useAnnounce = () => use(Announce);

export function Announcer({ children }: { children: ReactNode }) {
  const [latest, setLatest] = useState<{ message: string; key: number } | null>(null);
  // A new key each time, so that the same words twice are read out twice.
  const announce = useCallback((message: string) => setLatest({ message, key: performance.now() }), []);
  useEffect(() => {
    if (!latest) return;
    const timer = setTimeout(() => setLatest(null), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [latest]);

  return (
    <Announce value={announce}>
      {children}
      <div role="status" className="pointer-events-none fixed right-4 bottom-4 left-4 z-40 flex">
        {latest && (
          <p key={latest.key} className="line-clamp-3 max-w-sm rounded-lg bg-ink px-3.5 py-2 text-canvas shadow-lg">
            <Plain text={latest.message} />
          </p>
        )}
      </div>
    </Announce>
  );
}
