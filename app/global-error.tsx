"use client";

import "./globals.css";
import ErrorPage from "./error.tsx";

/** Shown when even the layout fails, as it does when the store cannot be read. */
export default function GlobalError() {
  return (
    <html lang="en">
      <body className="bg-canvas font-[system-ui] text-ink text-sm">
        <title>Error · Gatebook</title>
        <main>
          <ErrorPage />
        </main>
      </body>
    </html>
  );
}
