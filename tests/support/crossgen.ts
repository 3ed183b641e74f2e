import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Dotnet } from "../../src/headless/runtime.js";

const run = (command, args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

function fetchCrossgen({ command, version }: Dotnet) {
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

/** Microsoft's ahead-of-time compiler, for that runtime. It finds an assembly's references in the same folder. */
export function getCrossgen(dotnet: Dotnet) {
  const crossgen = fetchCrossgen(dotnet);
  const [, runtimes] = /^Microsoft\.NETCore\.App \S+ \[(.*)\]/m.exec(run(dotnet.command, ["--list-runtimes"]));
  return (input: string, output: string) => {
    const references = [join(runtimes, dotnet.version), dirname(input)].flatMap((each) => ["-r", join(each, "*.dll")]);
    // Unoptimised, as the JIT's first code is. Optimising would double the wait, and .NET optimises busy methods anyway.
    run(crossgen, [input, "--Od", "-o", output, ...references]);
  };
}
