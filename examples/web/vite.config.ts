import { defineConfig } from "vite";

// Phaser alone is over a megabyte.
export default defineConfig({ build: { chunkSizeWarningLimit: 2000 } });
