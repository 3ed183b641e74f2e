import { createRequire } from "node:module";
import { defineConfig } from "vite";

const phaser = createRequire(import.meta.url).resolve("phaser/package.json");

export default defineConfig({
  // Each restart of a check loads the page anew, and with its comments and source map Phaser is over 20 MB.
  resolve: { alias: { phaser: phaser.replace(/package\.json$/, "dist/phaser.esm.min.js") } },
  build: { chunkSizeWarningLimit: 2000 },
});
