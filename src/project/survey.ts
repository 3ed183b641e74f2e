import { join } from "node:path";
import type { Environment } from "./configure.js";
import type { Asmdef } from "./definitions.js";
import { inAnyCase, type ProjectFiles } from "./files.js";
import type { ScriptAssembly, UnityProject } from "./model.js";
import { isSupplied, type Package } from "./packages.js";
import { type PlayerBuild, playerBuilds } from "./player-builds.js";
import { readUnlinked } from "./read.js";
import { readResponseFile } from "./response-file.js";
import type { SourceRoot, Target } from "./targets.js";

/** A project, with what running its tests has no need of and judging it has. */
export interface Survey {
  /** One reference of each cycle is left out of its assemblies. */
  project: UnityProject;
  files: ProjectFiles;
  /** The user's own assemblies that the Editor compiles. */
  definitions: Definition[];
  /** The user's own assemblies that have scripts, and that the Editor does not compile. */
  uncompiled: string[];
  /** The names of all assemblies on disk. */
  assemblyNames: string[];
  /** Each references the next, and the last the first. */
  cycles: string[][];
  roots: SourceRoot[];
  packages: Package[];
  /** Those that are not on disk, and may hold any script or assembly. */
  absentPackages: string[];
  /** The symbols that the project defines for all of its assemblies, each with the file that does. */
  sharedDefines: { symbol: string; path: string }[];
}

export interface Definition {
  assembly: ScriptAssembly;
  asmdef: Asmdef;
  /** The assemblies on disk that the asmdef names, each with its reference as written. */
  named: { name: string; written: string }[];
  /** References that match nothing, and that no absent package can supply. */
  missingReferences: string[];
  builds: PlayerBuild[];
}

export function surveyProject(path: string): Survey {
  const { facts, linker, environment, targets, packages, roots, absent } = readUnlinked(path, {});
  const { assemblies, cycles } = linker.linkDespiteCycles();
  environment.files.throwIfRejected();
  const byName = new Map(assemblies.map((assembly) => [assembly.name, assembly]));
  const own = [...targets.defined, ...targets.predefined].filter((target) => !target.package?.cached);

  const define = (target: Target, assembly: ScriptAssembly): Definition => ({
    assembly,
    asmdef: target.asmdef,
    named: target.asmdef.references.flatMap((written) => {
      const name = targets.find(written)?.asmdef.name;
      return name ? [{ name, written }] : [];
    }),
    missingReferences: (target.file ? linker.unresolvedReferences(target) : []).filter(
      (reference) => absent.behindReference(reference).length === 0,
    ),
    builds: playerBuilds(
      target.asmdef,
      assembly,
      new Set(sharedDefines(environment, target.responseFile).map(({ symbol }) => symbol)),
    ),
  });
  const nameOf = ({ asmdef }: Target): string => asmdef.name;
  return {
    project: { ...facts, assemblies },
    files: environment.files,
    definitions: own.flatMap((target) => {
      const assembly = byName.get(nameOf(target));
      return assembly ? [define(target, assembly)] : [];
    }),
    uncompiled: own.filter((target) => target.scripts.length > 0 && !byName.has(nameOf(target))).map(nameOf),
    assemblyNames: targets.defined.map(nameOf),
    cycles: cycles.map((cycle) => cycle.map(nameOf)),
    roots,
    packages,
    absentPackages: packages.filter(({ folder, name }) => !folder && !isSupplied(name)).map(({ name }) => name),
    sharedDefines: sharedDefines(environment, targets.predefined[0]?.responseFile),
  };
}

function sharedDefines({ files, settings }: Environment, responseFile: string | undefined): Survey["sharedDefines"] {
  const settingsFile = inAnyCase(join(files.root, "ProjectSettings", "ProjectSettings.asset"));
  return [
    ...[...settings.defines, ...settings.compilerOptions.defines].map((symbol) => ({ symbol, path: settingsFile })),
    ...readResponseFile(files, responseFile).defines.map((symbol) => ({ symbol, path: responseFile ?? "" })),
  ];
}
