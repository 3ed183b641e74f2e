import { dirname, join } from "node:path";
import type { ScriptAssembly, UnityProject } from "../project/model.js";
import { dotnetProgram } from "./dotnet.js";

const PACKAGE = "com.unity.nuget.newtonsoft-json";
const LIBRARY = "Newtonsoft.Json.dll";

/** The release of Newtonsoft.Json that each version of Unity's package wraps, from the package's changelog. */
const RELEASES: [packageVersion: RegExp, release: string][] = [
  [/^3\.0\./, "13.0.1"],
  [/^3\.[12]\./, "13.0.2"],
];

export function supplyPackages(assembly: ScriptAssembly, project: UnityProject): ScriptAssembly {
  return withNewtonsoft(assembly.usesBridge ? withBridgeApi(assembly) : assembly, project);
}

function withBridgeApi(assembly: ScriptAssembly): ScriptAssembly {
  return { ...assembly, plugins: [...assembly.plugins, join(dirname(dotnetProgram("Worker")), "Playproof.Api.dll")] };
}

/** Stands the public Newtonsoft.Json in for Unity's package of it, which a fresh clone does not have on disk. */
function withNewtonsoft(assembly: ScriptAssembly, project: UnityProject): ScriptAssembly {
  const release = RELEASES.find(([version]) => version.test(project.packageVersions[PACKAGE] ?? ""))?.[1];
  const absent = assembly.absent.filter(({ name, kind }) => kind !== "library" || ![PACKAGE, LIBRARY].includes(name));
  if (!release || absent.length === assembly.absent.length) return assembly;
  const library = join(dirname(dotnetProgram("Compiler")), "packages", release, LIBRARY);
  return { ...assembly, absent, plugins: [...assembly.plugins, library] };
}
