import type { AbsentCode, ScriptAssembly, UnityProject } from "../project/model.js";
import { PlayproofError, type Problem } from "../shared/problem.js";
import type { Build } from "./build.js";
import type { Stored } from "./cache.js";
import { type PlannedAssembly, planCompile } from "./compile-plan.js";
import { type CompiledAssembly, describeTests, sumUnchecked } from "./compile-summary.js";
import type { Params, Result } from "./compiler.js";
import { asLibrary, distinct, type ForeignLibraries, type Library, prepareForeignLibraries } from "./libraries.js";
import { type CompileOptions, type Toolchain, withToolchain } from "./toolchain.js";

export type { CompileOptions };

type AbsentType = Result<"compile">["absentTypes"][number];

/** Compiles what the cache lacks. Throws a `compile-error` with every error that is the user's own. */
export function compileProject(project: UnityProject, options: CompileOptions): Promise<Build> {
  return withToolchain(project, options, (toolchain) => new ProjectBuilder(project, toolchain, options).build());
}

class ProjectBuilder {
  private readonly compiled = new Map<string, CompiledAssembly>();
  /** For each assembly, all that it needs at run time, itself included. */
  private readonly closures = new Map<string, Library[]>();
  private readonly warnings: Problem[] = [];

  constructor(
    private readonly project: UnityProject,
    private readonly toolchain: Toolchain,
    private readonly options: CompileOptions,
  ) {}

  async build(): Promise<Build> {
    const plan = planCompile(this.project);
    const { compiler, cache } = this.toolchain;
    const foreign = await prepareForeignLibraries(this.project.root, plan, this.toolchain, this.options);

    const errors: Problem[] = [];
    for (const planned of plan) {
      this.options.signal.throwIfAborted();
      // As in Unity, what depends on an assembly with errors is not compiled.
      if (!planned.assembly.references.every((name) => this.compiled.has(name))) continue;
      const result = await this.compile(planned, foreign);
      if (result.errors.length > 0) errors.push(...result.errors);
      else this.compiled.set(planned.assembly.name, { assembly: planned.assembly, result });
    }
    const [firstError, ...otherErrors] = errors;
    if (firstError) throw new PlayproofError("compile-error", firstError, ...otherErrors);

    const all = [...this.compiled.values()];
    const types = unionOfAbsentTypes(all);
    const absent = await cache.remember({ types }, () => compiler.request("absentTypes", { types }));
    const libraries = distinct([
      foreign.placeholders,
      asLibrary(absent) as Library,
      ...[...this.closures.values()].flat(),
    ]);
    return {
      libraries: libraries.map(({ name, path }) => ({ name, path })),
      testAssemblies: describeTests(all),
      unchecked: sumUnchecked(all),
      warnings: [...cache.warnings, ...foreign.warnings, ...this.warnings],
    };
  }

  private async compile(
    { assembly, sources }: PlannedAssembly,
    foreign: ForeignLibraries,
  ): Promise<Stored<Result<"compile">>> {
    const { compiler, cache } = this.toolchain;
    const { placeholders } = foreign;
    const dependencies = assembly.references.flatMap((name) => this.compiled.get(name) ?? []);
    const plugins = assembly.plugins.flatMap((path) => foreign.plugins.get(path) ?? []);
    const references = distinct([
      ...dependencies.flatMap((each) => asLibrary({ ...each.result, name: each.assembly.name }) ?? []),
      ...plugins,
    ]);
    const closure = distinct([...references, ...assembly.references.flatMap((name) => this.closures.get(name) ?? [])]);
    const { name, defines, languageVersion, allowUnsafeCode, checkOverflow, usesEngine, usesNUnit, usesTestRunner } =
      assembly;
    const request: Params<"compile"> = {
      ...{ name, defines, languageVersion, allowUnsafeCode, checkOverflow, usesEngine, usesNUnit, usesTestRunner },
      sources: sources.map(({ path }) => path),
      frameworkProfile: assembly.apiProfile === "framework",
      trusted: assembly.origin === "cache",
      gaps: gapsOf(assembly, dependencies, foreign),
      unityPlaceholders: placeholders.path,
      references,
      indirectReferences: closure.slice(references.length),
      absentTypes: unionOfAbsentTypes(dependencies),
    };
    // Libraries count by content, so that the cache survives a move of the project.
    const inputs = {
      ...request,
      contents: sources.map(({ hash }) => hash),
      unityPlaceholders: placeholders.hash,
      references: references.map(({ hash }) => hash),
      indirectReferences: closure.map(({ hash }) => hash),
    };
    const result = await cache.remember(inputs, async () => {
      this.options.onProgress?.(`Compiling ${name}`);
      await compiler.update(sources);
      return compiler.request("compile", request);
    });
    const library = asLibrary({ ...result, name });
    this.closures.set(name, library ? [...closure, library] : closure);
    if (result.obstacle) this.warnings.push(notBuilt(name, result.obstacle));
    return result;
  }
}

function gapsOf(
  assembly: ScriptAssembly,
  dependencies: CompiledAssembly[],
  foreign: ForeignLibraries,
): Params<"compile">["gaps"] {
  const lacks = (kind: AbsentCode["kind"]): boolean => assembly.absent.some((each) => each.kind === kind);
  const hasUnbuilt =
    dependencies.some(({ result }) => !result.path) ||
    assembly.plugins.some((path) => foreign.unusablePlugins.has(path));
  return {
    // Nearly every assembly lacks uGUI, whose few namespaces the compiler knows to be foreign anyway.
    unityPackages: assembly.absent.some(({ kind, name }) => kind === "unity-package" && name !== "com.unity.ugui"),
    assemblies: lacks("assembly") || hasUnbuilt,
    libraries: lacks("library"),
    generators: lacks("generator"),
  };
}

function notBuilt(assembly: string, { api, file, line }: NonNullable<Result<"compile">["obstacle"]>): Problem {
  const message = `${assembly} cannot be built without Unity, so tests that reach it need the Editor: ${api}`;
  return { code: "assembly-needs-editor", severity: "warning", message, file, line };
}

function unionOfAbsentTypes(assemblies: CompiledAssembly[]): AbsentType[] {
  const types = assemblies.flatMap(({ result }) => result.absentTypes);
  return [...new Map(types.map((type) => [JSON.stringify(type), type])).values()];
}
