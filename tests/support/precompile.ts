// Vitest's global set-up. Half of a small compile is the JIT compiling Roslyn, and the suite compiles many times.
// So Roslyn's own DLLs are compiled ahead of time, once, into a folder that .NET prefers to the program's copies.
// `dist` is not touched, and the install and recorded checks run without this.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findDotnet } from "../../src/headless/runtime.js";

const compiler = fileURLToPath(new URL("../../dist/dotnet/Compiler", import.meta.url));
const cache = fileURLToPath(new URL("../../node_modules/.cache/playproof", import.meta.url));
const run = (command, args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

/** Where the DLLs of Roslyn and Cecil lie in their NuGet packages, which is the layout of a servicing folder too. */
function roslynFiles() {
  const { targets, libraries } = JSON.parse(readFileSync(join(compiler, "Playproof.Compiler.deps.json"), "utf8"));
  return Object.entries(Object.values(targets)[0])
    .filter(([name]) => /^(Microsoft\.CodeAnalysis|Mono\.Cecil)\b/.test(name))
    .flatMap(([name, { runtime = {} }]) => Object.keys(runtime).map((file) => join(libraries[name].path, file)));
}

function fetchCrossgen({ command, version }) {
  const name = `microsoft.netcore.app.crossgen2.linux-${process.arch}`;
  const folder = mkdtempSync(join(tmpdir(), "crossgen-"));
  try {
    const project = join(folder, "Fetch.csproj");
    const download = `<ItemGroup><PackageDownload Include="${name}" Version="[${version}]" /></ItemGroup>`;
    const framework = "<PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>";
    writeFileSync(project, `<Project Sdk="Microsoft.NET.Sdk">${framework}${download}</Project>`);
    run(command, ["restore", project, "--disable-build-servers"]);
    const { packagesPath } = JSON.parse(readFileSync(join(folder, "obj/project.assets.json"), "utf8")).project.restore;
    return join(packagesPath, name, version, "tools/crossgen2");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function precompile() {
  const dotnet = await findDotnet();
  const files = roslynFiles();
  const key = createHash("sha256").update([dotnet.version, ...files].join());
  const folder = join(cache, `roslyn-${key.digest("hex").slice(0, 16)}`);
  if (existsSync(folder)) return folder;

  console.error("Precompiling Roslyn for the tests, once");
  const crossgen = fetchCrossgen(dotnet);
  const [, runtimes] = /^Microsoft\.NETCore\.App \S+ \[(.*)\]/m.exec(run(dotnet.command, ["--list-runtimes"]));
  const references = ["-r", join(runtimes, dotnet.version, "*.dll"), "-r", join(compiler, "M*.dll")];
  const draft = mkdtempSync(`${folder}-`);
  try {
    for (const file of files) {
      const output = join(draft, "pkgs", file);
      mkdirSync(dirname(output), { recursive: true });
      // Optimising would double this wait, and .NET optimises the busy methods anyway.
      run(crossgen, [join(compiler, basename(file)), "--Od", "-o", output, ...references]);
    }
    // Another run may have been first.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

export async function setup() {
  if (process.platform !== "linux") return;
  try {
    process.env.CORE_SERVICING = await precompile();
  } catch (error) {
    console.error(`Roslyn is not precompiled, so the tests will be slower: ${error.message}`);
  }
}
