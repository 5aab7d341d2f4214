import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["{lib,components,test}/**/*.test.ts"],
    // Many tests start the built CLI or server, on machines with few cores.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
