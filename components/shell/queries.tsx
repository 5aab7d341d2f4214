"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

export function Queries({ children }: { children: ReactNode }) {
  // The server is often on this machine, so the browser being offline says nothing about reaching it.
  const [client] = useState(
    () => new QueryClient({ defaultOptions: { queries: { networkMode: "always", retry: false } } }),
  );
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
