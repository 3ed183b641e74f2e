import { basename, resolve } from "node:path";
import type { AbsentPackages } from "./absent.js";
import { isAssertions } from "./assertions.js";
import type { Configuration, Environment } from "./configure.js";
import { constraintHolds } from "./constraints.js";
import { NUNIT, referenceTo, TEST_RUNNERS } from "./definitions.js";
import { inAnyCase } from "./files.js";
import type { AbsentCode, Analyzer, ScriptAssembly } from "./model.js";
import { OWN_PACKAGE } from "./packages.js";
import { isForCompiler, type Plugin, readNamedAnalyzer, readReferencedPlugin } from "./plugins.js";
import type { Target, Targets } from "./targets.js";

const USER_INTERFACE = ["UnityEngine.UI", "UnityEditor.UI"];

const isBridgeApi = referenceTo("Playproof.Api", "d25882ef00a549149952b5c6501fc77d");
const isPlayModeBase = referenceTo("Playproof.Testing", "d10d53a71ba34d70b62a746616c20c32");
const isWorldKit = referenceTo("Playproof.VRChat", "9a68d6c4a76d44e6b7a7a0fe52862c55");

export function hasPackageTests({ asmdef, package: owner }: Target): boolean {
  return owner !== undefined && asmdef.defineConstraints.includes("UNITY_INCLUDE_TESTS");
}

export function describeCycle(names: string[]): { message: string; hint: string } {
  return {
    message: `These assemblies reference each other in a circle: ${[...names, names[0]].join(" -> ")}.`,
    hint: "Remove one of the references, and move what both sides need into an assembly of its own.",
  };
}

/** Works out what each compiled assembly references. */
export class Linker {
  private readonly linked = new Map<Target, ScriptAssembly>();
  private readonly cycles: Target[][] = [];
  /** The analysers and generators that an assembly has, and passes on to those that reference it. */
  private readonly analyzers = new Map<Target, Plugin[]>();

  constructor(
    private readonly environment: Environment,
    private readonly targets: Targets,
    private readonly compiled: Map<Target, Configuration>,
    private readonly plugins: Plugin[],
    private readonly absent: AbsentPackages,
  ) {}

  /** Each assembly comes after those that it references. */
  link(): ScriptAssembly[] {
    const { assemblies, cycles } = this.linkDespiteCycles();
    for (const cycle of cycles) {
      this.environment.files.reject(cycle.at(-1)?.file ?? "", {
        code: "asmdef-cycle",
        ...describeCycle(cycle.map(({ asmdef }) => asmdef.name)),
      });
    }
    this.environment.files.throwIfRejected();
    return assemblies;
  }

  /** The last of each cycle loses its reference to the first. */
  linkDespiteCycles(): { assemblies: ScriptAssembly[]; cycles: Target[][] } {
    for (const target of this.compiled.keys()) this.visit(target, []);
    return { assemblies: [...this.linked.values()], cycles: this.cycles };
  }

  /** The references of an asmdef that match no assembly on disk, and none that Playproof supplies. */
  unresolvedReferences({ asmdef }: Target): string[] {
    const isSupplied = (reference: string) =>
      isTestRunner(reference) ||
      (this.hasBridge && [isBridgeApi, isAssertions, isPlayModeBase, isWorldKit].some((is) => is(reference)));
    return asmdef.references.filter((each) => !this.targets.find(each) && !isSupplied(each));
  }

  private get hasBridge(): boolean {
    return this.environment.versionOf(OWN_PACKAGE) !== undefined;
  }

  private visit(target: Target, chain: Target[]): void {
    if (this.linked.has(target)) return;
    if (chain.includes(target)) {
      this.cycles.push(chain.slice(chain.indexOf(target)));
      return;
    }
    const references = this.referencesOf(target);
    for (const reference of references) this.visit(reference, [...chain, target]);
    const acyclic = references.filter((each) => this.linked.has(each));
    this.linked.set(target, this.describe(target, acyclic));
  }

  private referencesOf(target: Target): Target[] {
    const { defined, predefined } = this.targets;
    const { name, references, noEngineReferences } = target.asmdef;
    const getsUserInterface =
      !noEngineReferences && !USER_INTERFACE.includes(name) && !/^Unity\..*\.CodeGen$/.test(name);
    const candidates = target.file
      ? [...references, ...(getsUserInterface ? USER_INTERFACE : [])].flatMap((each) => this.targets.find(each) ?? [])
      : [
          ...defined.filter(({ asmdef }) => asmdef.autoReferenced),
          ...predefined.filter(({ asmdef }) => references.includes(asmdef.name)),
        ];
    return [...new Set(candidates)].filter((each) => this.compiled.has(each));
  }

  private describe(target: Target, references: Target[]): ScriptAssembly {
    const {
      extraReferences,
      extraAnalyzers = [],
      additionalFiles,
      ...configuration
    } = this.compiled.get(target) as Configuration;
    const { asmdef, file, package: owner } = target;
    const hasTestsByDefault = configuration.editorOnly || this.environment.settings.testsEverywhere;
    const { files } = this.environment;
    const locate = (path: string): string => inAnyCase(resolve(files.root, path));
    const named = extraReferences
      .filter((each) => basename(each).toLowerCase() !== NUNIT)
      .map((each) => readReferencedPlugin(files, locate(each)));
    const analyzers = [
      ...this.analyzersOf(target, references),
      ...extraAnalyzers.map((each) => readNamedAnalyzer(files, locate(each))),
    ];
    const plugins = [...this.pluginsOf(target, configuration), ...named];
    const pathsOf = (role: Plugin["role"]): string[] => [
      ...new Set(plugins.filter((each) => each.role === role).map(({ path }) => path)),
    ];
    return {
      name: asmdef.name,
      definitionFile: file,
      // A cached package is compiled only when something needs it, but its tests were asked for.
      origin: !owner ? "assets" : owner.cached && !hasPackageTests(target) ? "cache" : "package",
      package: owner?.name,
      sources: target.scripts,
      ...configuration,
      references: references.map((each) => each.asmdef.name),
      plugins: pathsOf("library"),
      usesEngine: !asmdef.noEngineReferences,
      usesNUnit: hasTestsByDefault || !asmdef.overrideReferences || asmdef.precompiledReferences.includes(NUNIT),
      usesTestRunner: hasTestsByDefault || asmdef.references.some(isTestRunner),
      usesBridge: (this.hasBridge && (!file || asmdef.references.some(isBridgeApi))) || undefined,
      usesPlayModeBase: (this.hasBridge && asmdef.references.some(isPlayModeBase)) || undefined,
      absent: [
        ...this.absentAssemblies(target),
        ...this.absentLibraries(target),
        ...pathsOf("absent").map((path) => absentFile(path, "library")),
        // A mere analyser adds no code.
        ...analyzers.filter(({ role }) => role !== "analyzer").map(({ path }) => absentFile(path, "generator")),
      ],
      analyzers: this.describeAnalyzers(analyzers),
      additionalFiles: additionalFiles?.map(locate),
    };
  }

  private pluginsOf(
    { asmdef, file }: Target,
    { defines, editorOnly }: Omit<Configuration, "extraReferences">,
  ): Plugin[] {
    const defined = new Set(defines);
    const visible = this.plugins.filter(
      (plugin) =>
        !isForCompiler(plugin) &&
        plugin.fileName.toLowerCase() !== NUNIT &&
        (asmdef.overrideReferences ? asmdef.precompiledReferences.includes(plugin.fileName) : plugin.autoReferenced) &&
        (!plugin.editorOnly || editorOnly || file !== undefined) &&
        plugin.defineConstraints.every((constraint) => constraintHolds(constraint, defined)),
    );
    // Assets come first, so the project's own copy of a DLL replaces a package's.
    return visible.filter((plugin) => visible.find(({ fileName }) => fileName === plugin.fileName) === plugin);
  }

  private describeAnalyzers(analyzers: Plugin[]): Analyzer[] | undefined {
    if (!analyzers.some(({ role }) => role === "generator")) return undefined;
    return analyzers
      .filter(({ role }) => role !== "absent-generator")
      .map(({ path, role }) => ({
        path,
        generates: role === "generator",
        owner: this.targets.ownerOf(path)?.asmdef.name,
      }));
  }

  private analyzersOf(target: Target, references: Target[]): Plugin[] {
    const own = this.plugins.filter(
      (plugin) => isForCompiler(plugin) && (this.targets.ownerOf(plugin.path) ?? target) === target,
    );
    const all = [...new Set([...own, ...references.flatMap((each) => this.analyzers.get(each) ?? [])])];
    this.analyzers.set(target, all);
    return all;
  }

  private absentAssemblies(target: Target): AbsentCode[] {
    if (!target.file) return this.absent.autoReferenced();
    return [
      ...this.unresolvedReferences(target).flatMap((each) => this.absent.behindReference(each)),
      // It cannot be built without VRChat's SDK.
      ...(this.hasBridge ? target.asmdef.references.filter(isWorldKit) : []).map((name) =>
        absentFile(name, "assembly"),
      ),
      ...(target.asmdef.noEngineReferences ? [] : this.absent.userInterface()),
    ];
  }

  private absentLibraries({ asmdef }: Target): AbsentCode[] {
    if (!asmdef.overrideReferences) return this.absent.autoReferencedLibraries();
    return asmdef.precompiledReferences
      .filter((name) => name !== NUNIT && name !== "" && !this.plugins.some(({ fileName }) => fileName === name))
      .flatMap((name) => this.absent.behindLibrary(name));
  }
}

function absentFile(path: string, kind: AbsentCode["kind"]): AbsentCode {
  return { name: basename(path), kind };
}

export function isTestRunner(reference: string): boolean {
  return [...TEST_RUNNERS].some(([guid, name]) => referenceTo(name, guid)(reference));
}
