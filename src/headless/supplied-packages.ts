import { dirname, join } from "node:path";
import { ASSERTIONS, hasAssertions, referencesAssertions } from "../project/assertions.js";
import { readAsmdef } from "../project/definitions.js";
import { inAnyCase, isFolder, ProjectFiles } from "../project/files.js";
import type { ScriptAssembly, UnityProject } from "../project/model.js";
import { NEWTONSOFT, newtonsoftRelease } from "../project/newtonsoft.js";
import { OWN_PACKAGE } from "../project/packages.js";
import { dotnetProgram } from "./dotnet.js";

const LIBRARY = "Newtonsoft.Json.dll";

export function supplyPackages(assembly: ScriptAssembly, project: UnityProject): ScriptAssembly {
  const withApi = assembly.usesBridge ? withOwnLibrary(assembly, "Playproof.Api") : assembly;
  // Outside Unity, the engine-free half of Playproof.Testing is a part of Playproof.Core.
  const withBase = (assembly.usesPlayModeBase ? ["Playproof.Testing", "Playproof.Core"] : []).reduce(
    withOwnLibrary,
    withApi,
  );
  return withNewtonsoft(withAssertions(withBase, project), project);
}

function withOwnLibrary(assembly: ScriptAssembly, name: string): ScriptAssembly {
  return { ...assembly, plugins: [...assembly.plugins, join(dirname(dotnetProgram("Worker")), `${name}.dll`)] };
}

/** Only where Unity would compile against them too. */
function withAssertions(assembly: ScriptAssembly, { root, packageVersions }: UnityProject): ScriptAssembly {
  if (!Object.hasOwn(packageVersions, OWN_PACKAGE) || assembly.origin === "cache") return assembly;
  const embedded = join(inAnyCase(join(root, "Packages")), OWN_PACKAGE);
  if (isFolder(embedded) && !hasAssertions(embedded)) return assembly;
  const asmdef = assembly.definitionFile && readAsmdef(new ProjectFiles(root), assembly.definitionFile);
  if (asmdef && !referencesAssertions(asmdef)) return assembly;
  return withOwnLibrary(assembly, ASSERTIONS);
}

/** Stands the public Newtonsoft.Json in for Unity's package of it, which a fresh clone does not have on disk. */
function withNewtonsoft(assembly: ScriptAssembly, project: UnityProject): ScriptAssembly {
  const release = newtonsoftRelease(project.packageVersions[NEWTONSOFT] ?? "");
  const absent = assembly.absent.filter(
    ({ name, kind }) => kind !== "library" || ![NEWTONSOFT, LIBRARY].includes(name),
  );
  if (!release || absent.length === assembly.absent.length) return assembly;
  const library = join(dirname(dotnetProgram("Compiler")), "packages", release, LIBRARY);
  return { ...assembly, absent, plugins: [...assembly.plugins, library] };
}
