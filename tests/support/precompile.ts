// Vitest's global set-up. Half the life of a compiler or a worker is the JIT, and the suite starts hundreds of them.
// So their DLLs are compiled ahead of time into a servicing folder, which .NET prefers to a program's own copies.
// `dist` is not touched, and the install and recorded checks run without this.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";
import { findDotnet } from "../../src/headless/runtime.js";
import { getCrossgen } from "./crossgen.js";

interface Image {
  source: string;
  /** Its place among the servicing folder's packages. */
  path: string;
}

const [compiler, worker] = ["Compiler", "Worker"].map((name) =>
  fileURLToPath(new URL(`../../dist/dotnet/${name}`, import.meta.url)),
);
const cache = fileURLToPath(new URL("../../node_modules/.cache/playproof", import.meta.url));
const digest = (content: string | Buffer) => createHash("sha256").update(content).digest("hex").slice(0, 16);

/** Roslyn and Cecil, where they lie in their NuGet packages. */
function libraryImages(): Image[] {
  const { targets, libraries } = JSON.parse(readFileSync(join(compiler, "Playproof.Compiler.deps.json"), "utf8"));
  return Object.entries(Object.values(targets)[0])
    .filter(([name]) => /^(Microsoft\.CodeAnalysis|Mono\.Cecil)\b/.test(name))
    .flatMap(([name, { runtime = {} }]) => Object.keys(runtime).map((file) => join(libraries[name].path, file)))
    .map((path) => ({ source: join(compiler, basename(path)), path }));
}

/** What the build makes. Each lies under the digest of its bytes, so an older build's image is never run. */
function builtImages(): Image[] {
  const sources = [compiler, worker].flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return [...new Map(sources.map((source) => [basename(source), source]))]
    .filter(([name]) => /^(Playproof|UnityEngine|nunit)\..*dll$/.test(name))
    .map(([name, source]) => ({ source, path: `built/${digest(readFileSync(source))}/${name}` }));
}

/** .NET services only packages. This declares the images as one, with a version that outranks the programs' copies. */
function asPackage(images: Image[]): string {
  const newest = { assemblyVersion: "9999.0.0.0", fileVersion: "9999.0.0.0" };
  const runtime = Object.fromEntries(images.map(({ path }) => [path.replace("built/", ""), newest]));
  return JSON.stringify({
    runtimeTarget: { name: "any" },
    targets: { any: { "built/1.0.0": { runtime } } },
    libraries: { "built/1.0.0": { type: "package", serviceable: true, sha512: "", path: "built" } },
  });
}

/** Files appear whole, because another run may be reading the folder. */
function createOnce(path: string, write: (draft: string) => void): void {
  if (existsSync(path)) return;
  const draft = `${path}.${process.pid}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  write(draft);
  renameSync(draft, path);
}

async function precompile(built: Image[]): Promise<Record<string, string>> {
  const dotnet = await findDotnet();
  const folder = join(cache, `servicing-${dotnet.version}`);
  const missing = [...libraryImages(), ...built].filter(({ path }) => !existsSync(join(folder, "pkgs", path)));
  if (missing.length > 0) {
    console.error(`Precompiling ${missing.map(({ path }) => basename(path, ".dll")).join(", ")} for the tests`);
    const crossgen = getCrossgen(dotnet);
    for (const { source, path } of missing) createOnce(join(folder, "pkgs", path), (draft) => crossgen(source, draft));
  }
  const declaration = asPackage(built);
  const declared = join(folder, `${digest(declaration)}.deps.json`);
  createOnce(declared, (draft) => writeFileSync(draft, declaration));
  return { CORE_SERVICING: folder, DOTNET_ADDITIONAL_DEPS: declared };
}

export async function setup({ vitest }: TestProject) {
  if (process.platform !== "linux") return;
  try {
    // A watching run outlives the build that it started with.
    Object.assign(process.env, await precompile(vitest.config.watch ? [] : builtImages()));
  } catch (error) {
    console.error(`Nothing is precompiled, so the tests will be slower: ${error.message}`);
  }
}
