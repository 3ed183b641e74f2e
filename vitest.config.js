import { defineConfig } from "vitest/config";
import { SlowestFirst } from "./tests/support/slowest-first.ts";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    isolate: false,
    sequence: { sequencer: SlowestFirst },
    globalSetup: ["tests/support/compile-server.ts"],
    setupFiles: ["tests/support/fresh-modules.ts"],
    // The build is loaded by Node itself, as a user's is.
    server: { deps: { external: [/\/dist\/node\//] } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // No test uses TLS, and reading extra certificates triples the time that each Node process takes to start.
    // Only the tests of the resident process start one.
    env: { NODE_EXTRA_CA_CERTS: "", PLAYPROOF_RESIDENT: "off" },
  },
});
