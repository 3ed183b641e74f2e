// Installs and builds whatever is out of date. With --lint it rebuilds the .NET side under the analysers.
// With --portable, as for a package, or --lint it does not precompile.
// It runs before anything is installed, so it uses only Node's own modules. It prints only to stderr, because stdout
// belongs to the command that asked for the build, such as `npm pack --json`.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const OLDEST_SDK = 8;
const STAMPS = "node_modules/.cache/playproof";
const NOT_SOURCE = new Set(["artifacts", ".vs", ".idea"]);
/** The SDK's processes end before profiling or optimising their own code pays off. */
const SHORT_LIVED = { DOTNET_TieredPGO: "0", DOTNET_TC_CallCountThreshold: "0x400", DOTNET_EnableWriteXorExecute: "0" };

function fail(message) {
  console.error(`playproof: ${message}`);
  process.exit(2);
}

async function run(title, command, args) {
  console.error(`playproof: ${title}`);
  const child = spawn(command, args, { stdio: ["ignore", 2, 2], env: { ...SHORT_LIVED, ...process.env } });
  const [status, , error] = await once(child, "exit").catch((cause) => [null, null, cause]);
  if (status !== 0) throw new Error(`${title} failed. ${error?.message ?? "The cause is above."}`);
}

function findSdk() {
  const { DOTNET_ROOT } = process.env;
  for (const command of ["dotnet", ...(DOTNET_ROOT ? [join(DOTNET_ROOT, "dotnet")] : [])]) {
    const sdks = spawnSync(command, ["--list-sdks"], { encoding: "utf8" }).stdout ?? "";
    if (sdks.split("\n").some((line) => Number.parseInt(line, 10) >= OLDEST_SDK)) return command;
  }
  const command = { win32: "winget install Microsoft.DotNet.SDK.10", darwin: "brew install --cask dotnet-sdk" };
  return fail(
    `building from source needs the .NET SDK, version ${OLDEST_SDK} or later, and none is on PATH or in DOTNET_ROOT. ` +
      "A runtime alone cannot build.\nGet it from https://dotnet.microsoft.com/download" +
      (command[process.platform] ? `, or run \`${command[process.platform]}\`.` : ", or from your package manager."),
  );
}

/** Starting the C# compiler for each project would take most of the build. This server is ours alone, and ends with us. */
function withOwnCompiler(dotnet) {
  const id = `playproof-${process.pid}`;
  const ask = (...args) => spawnSync(dotnet, args, { encoding: "utf8" }).stdout.trim();
  const version = ask("--version");
  const folder = ask("--list-sdks")
    .split(/\r?\n/)
    .find((line) => line.startsWith(`${version} [`))
    ?.slice(version.length + 2, -1);
  if (!folder) return ["--disable-build-servers"];
  process.on("exit", () =>
    ask(join(folder, version, "Roslyn/bincore/VBCSCompiler.dll"), "-shutdown", `-pipename:${id}`),
  );
  return ["-m:1", "-nodeReuse:false", "-p:UseSharedCompilation=true", `-p:SharedCompilationId=${id}`];
}

function isInstalled() {
  const packagesOf = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});
  return Object.entries(packagesOf("package-lock.json")).every(([folder, { version, optional }]) => {
    const manifest = join(folder, "package.json");
    if (folder === "" || optional) return true;
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
  });
}

function install() {
  if (!process.env.npm_execpath) fail("dependencies are missing. Run `npm run build`.");
  // An outer `npm install --global` or `npm pack --dry-run` hands its settings down, and `prepare` would recurse.
  const flags = ["--global=false", "--dry-run=false", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  // `npm ci` would also remove the stamps.
  const command = existsSync(STAMPS) ? ["install", "--no-save", "--prefer-offline"] : ["ci"];
  const args = [process.env.npm_execpath, ...command, "--prefix", ".", ...flags];
  return run("installing dependencies", process.execPath, args);
}

function filesUnder(path) {
  if (!existsSync(path) || NOT_SOURCE.has(basename(path))) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesUnder).sort()) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

/** The stamp covers the output too, so a file that was added, lost or built by hand also causes a build. */
function target(name, inputs) {
  const output = `dist/${name}`;
  const stamp = join(STAMPS, name);
  return {
    isFresh: () => existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(inputs) + fingerprint([output]),
    async build(compile) {
      const source = fingerprint(inputs);
      // Neither compiler removes the output of a deleted source, and it would end up in the package.
      rmSync(output, { recursive: true, force: true });
      await compile();
      mkdirSync(STAMPS, { recursive: true });
      writeFileSync(stamp, source + fingerprint([output]));
    },
  };
}

/** One attempt for each build, so that a machine that is offline does not wait for NuGet at every command. */
async function precompileOnce() {
  const stamp = join(STAMPS, "precompiled");
  const state = () => readFileSync(join(STAMPS, "dotnet"), "utf8") + filesUnder("dist/precompiled").length;
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === state()) return;
  await run("precompiling for this machine", process.execPath, ["scripts/precompile.js"]);
  writeFileSync(stamp, state());
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const lint = process.argv.includes("--lint");
const nodeSide = target("node", ["src", "tsconfig.json", "package-lock.json"]);
const bundle = target("bundle", ["dist/node", "src/report/html/styles", "scripts/bundle.js", "package-lock.json"]);
const dotnetSide = target("dotnet", ["dotnet", "unity/Api", "unity/Core", "unity/Testing"]);

async function buildNodeSide() {
  if (!nodeSide.isFresh()) {
    // With its record of the last build, tsc would not write the removed files again.
    rmSync("node_modules/.cache/tsc.json", { force: true });
    await nodeSide.build(() => run("building TypeScript", process.execPath, ["node_modules/typescript/bin/tsc"]));
  }
  if (!bundle.isFresh()) await bundle.build(() => run("bundling the CLI", process.execPath, ["scripts/bundle.js"]));
}

async function buildDotnetSide() {
  if (!lint && dotnetSide.isFresh()) return;
  // An incremental build skips the analysers along with the compiler.
  const analyse = lint ? ["-p:Lint=true", "--no-incremental"] : [];
  const args = ["build", "dotnet/Playproof.sln", "--nologo", "-v:quiet", ...withOwnCompiler(findSdk()), ...analyse];
  await dotnetSide.build(() => run("building the .NET side", findSdk(), args));
}

// A missing SDK is reported before anything slow starts.
if (lint || !dotnetSide.isFresh() || !isInstalled()) findSdk();
try {
  if (!isInstalled()) await install();
  // Neither keeps two cores busy by itself. A failure waits for the other, so that no compiler is left running.
  const sides = [buildNodeSide(), buildDotnetSide()];
  await Promise.allSettled(sides);
  await Promise.all(sides);
  const isPortable = lint || process.argv.includes("--portable") || process.env.PLAYPROOF_PRECOMPILED === "off";
  if (!isPortable) await precompileOnce();
} catch (error) {
  fail(error.message);
}
