// Loads the bundled CLI. Node cannot give V8 the bytecode of a module, and parsing is a third of a warm run.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const require = createRequire(import.meta.url);
const folder = fileURLToPath(new URL("../../../dist/bundle/cli", import.meta.url));
/** It is not packed, and each build clears it. Without it, V8 parses the source as usual. */
const bytecodeFolder = join(folder, "bytecode", `${process.version}-${process.platform}-${process.arch}`);
const loaded = new Map<string, { exports: unknown }>();

/** The exports of a CommonJS file of the bundle, such as `./main.cjs`, or of a module outside it. */
export function requireBundled(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  let module = loaded.get(id);
  if (!module) {
    module = { exports: {} };
    loaded.set(id, module);
    const file = join(folder, id);
    scriptOf(id, bytecodeOf(id)).runInThisContext()(module.exports, requireBundled, module, file, dirname(file));
  }
  return module.exports;
}

/** A step of the build. */
export function writeBytecode(): void {
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  const names = readdirSync(folder).filter((name) => name.endsWith(".cjs"));
  // V8 compiles a function at its first call unless told otherwise, and refuses bytecode saved under other flags.
  setFlagsFromString("--no-lazy");
  const scripts = new Map(names.map((name) => [name, scriptOf(name)]));
  setFlagsFromString("--lazy");
  mkdirSync(bytecodeFolder, { recursive: true });
  for (const [name, script] of scripts) writeFileSync(join(bytecodeFolder, `${name}.bin`), script.createCachedData());
}

function scriptOf(name: string, cachedData?: Buffer): Script {
  const filename = join(folder, name);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  return new Script(source, { filename, cachedData });
}

function bytecodeOf(name: string): Buffer | undefined {
  try {
    return readFileSync(join(bytecodeFolder, `${name}.bin`));
  } catch {
    return undefined;
  }
}
