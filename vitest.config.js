import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: ["tests/support/precompile.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // No test uses TLS, and reading extra certificates triples the time that each Node process takes to start.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
});
