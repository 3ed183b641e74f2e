import { z } from "zod";
import { FileFacts } from "./compiler-facts.js";

export * from "./compiler-facts.js";

export const Empty = z.object({});

export const OpenRequest = z.object({
  /** `major.minor`. */
  unityVersion: z.string(),
  /** The major version of com.unity.ext.nunit. */
  nunitPackageMajor: z.int(),
  /** Where the portable engine, its test runner and NUnit are. */
  engineFolder: z.string(),
});

/** Bytes are base64 here and below. */
export const BuiltAssembly = z.object({ name: z.string(), image: z.string() });

export const SourceFile = z.object({ path: z.string(), content: z.string() });
export const UpdateRequest = z.object({ changed: z.array(SourceFile) });

export const LibraryFile = z.object({ name: z.string(), path: z.string() });

export const PluginRequest = z.object({
  path: z.string(),
  unityPlaceholders: z.string(),
  /** Whatever it may refer to. */
  neighbours: z.array(LibraryFile),
});
export const PluginResult = z.object({
  /** Both are absent when the base library has an assembly of that name, which is then used in its place. */
  name: z.string().optional(),
  image: z.string().optional(),
  /** Set when the file cannot be read as a .NET assembly. */
  error: z.string().optional(),
});

/** A type of a package that is not on disk, known only by how the source uses it. */
export const AbsentType = z.object({
  name: z.string(),
  arity: z.int(),
  kind: z.enum(["Class", "Interface", "Delegate"]),
});
export const AbsentTypesRequest = z.object({ types: z.array(AbsentType) });

/** Which code, missing from this compile, could supply an unknown name in Unity. */
export const Gaps = z.object({
  unityPackages: z.boolean(),
  assemblies: z.boolean(),
  libraries: z.boolean(),
  generators: z.boolean(),
});

export const CompileRequest = z.object({
  name: z.string(),
  /** Paths given to `update`. */
  sources: z.array(z.string()),
  defines: z.array(z.string()),
  languageVersion: z.string(),
  frameworkProfile: z.boolean(),
  allowUnsafeCode: z.boolean(),
  checkOverflow: z.boolean(),
  usesEngine: z.boolean(),
  usesNUnit: z.boolean(),
  usesTestRunner: z.boolean(),
  /** Known to build in Unity, so that no error in it is the user's. */
  trusted: z.boolean(),
  gaps: Gaps,
  unityPlaceholders: z.string(),
  references: z.array(LibraryFile),
  /** References of references, which the source cannot name. */
  indirectReferences: z.array(LibraryFile),
  /** Those that the references were compiled with. */
  absentTypes: z.array(AbsentType),
});

export const CompileError = z.object({
  code: z.string(),
  message: z.string(),
  file: z.string(),
  line: z.int(),
  column: z.int(),
  hint: z.string().optional(),
});

export const Site = z.object({ api: z.string(), file: z.string(), line: z.int() });

export const DeclaredTest = z.object({
  namespace: z.string(),
  className: z.string(),
  method: z.string(),
  categories: z.array(z.string()),
  file: z.string(),
  line: z.int(),
});

export const UnresolvedName = z.object({ name: z.string(), file: z.string(), line: z.int(), uses: z.int() });

export const UncheckedCode = z.object({
  members: z.int(),
  totalMembers: z.int(),
  lines: z.int(),
  totalLines: z.int(),
  unresolved: z.array(UnresolvedName),
});

export const CompileResult = z.object({
  /** The user's own errors. With any, nothing else here is meaningful. */
  errors: z.array(CompileError),
  image: z.string().optional(),
  /** Why there is no image although there is no error. */
  obstacle: Site.optional(),
  absentTypes: z.array(AbsentType),
  declaredTests: z.array(DeclaredTest),
  unchecked: UncheckedCode,
});

export const DeclareRequest = z.object({
  name: z.string(),
  /** Paths given to `update`. */
  sources: z.array(z.string()),
  defines: z.array(z.string()),
  /** Assemblies that were declared earlier. References of references must be here too. */
  references: z.array(z.string()),
  /** The files of Unity's placeholders and of plug-ins. */
  libraries: z.array(z.string()),
});

export const PlayerBuild = z.object({ name: z.string(), defines: z.array(z.string()) });

export const InspectRequest = z.object({
  name: z.string(),
  /** Those that have the assembly. */
  builds: z.array(PlayerBuild),
  commentMarker: z.string(),
});

export const InspectResult = z.object({
  files: z.array(FileFacts),
  tests: z.array(DeclaredTest),
  /** The first of each file. */
  syntaxErrors: z.array(CompileError),
});

export const methods = {
  /** Comes first. */
  open: { params: OpenRequest, result: Empty },
  /** Sources stay with the service, parsed, until they change. */
  update: { params: UpdateRequest, result: Empty },
  unityPlaceholders: { params: Empty, result: BuiltAssembly },
  absentTypes: { params: AbsentTypesRequest, result: BuiltAssembly },
  plugin: { params: PluginRequest, result: PluginResult },
  compile: { params: CompileRequest, result: CompileResult },
  /** Makes an assembly's source known, as written. Nothing is built, so it may have errors. */
  declare: { params: DeclareRequest, result: Empty },
  inspect: { params: InspectRequest, result: InspectResult },
};
