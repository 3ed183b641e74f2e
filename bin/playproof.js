#!/usr/bin/env node
import { existsSync } from "node:fs";

function refuse({ code, message, hint }) {
  console.error(`error ${code}: ${message}\n  ${hint}`);
  process.exit(2);
}

// Both faults would otherwise show as a stack trace from an import.
if (!existsSync(new URL("../dist/bundle/cli/main.cjs", import.meta.url))) {
  const hint = "Run `npm run build` in the checkout, or install Playproof again.";
  refuse({ code: "not-built", message: "Playproof has not been built.", hint });
}
const { nodeProblem } = await import("../dist/node/shared/node-version.js");
const tooOld = nodeProblem(process.versions.node, process.platform);
if (tooOld) refuse(tooOld);

const { requireBundled } = await import("../dist/node/shared/bundle.js");
const { main } = requireBundled("./main.cjs");
// Exit outright: all output is flushed by now, and a stray handle must not keep a finished run alive.
process.exit(await main(process.argv.slice(2)));
