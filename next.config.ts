import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  // A browser asks for this by itself wherever a page names no icon, as on a JSON route.
  rewrites: async () => [{ source: "/favicon.ico", destination: "/icon.svg" }],
  // Or `npm run dev` would write an AGENTS.md into the clone.
  agentRules: false,
  // Attachments are shown as they are, so the optimiser's route would only be one more thing to guard.
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a user's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Room for a plan of 8 MiB, so that a larger one gets Gatebook's own refusal.
  experimental: { serverActions: { bodySizeLimit: "16mb" } },
};

export default config;
