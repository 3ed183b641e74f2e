import type { Problem } from "../shared/problem.js";

/** A Unity project, or a bare UPM package, as the Editor would compile it. Paths are absolute. */
export interface UnityProject {
  root: string;
  kind: "project" | "package";
  unityVersion: UnityVersion;
  companyName: string;
  productName: string;
  /** `bundleVersion`. */
  productVersion: string;
  /** Package name to version, present on disk or not. Has the test framework and its NUnit when they are known. */
  packageVersions: Record<string, string>;
  /** Each comes after the assemblies that it references. */
  assemblies: ScriptAssembly[];
  /** What source generators and weavers read: additional files, rule sets, global configs and FodyWeavers.xml. */
  buildFiles: string[];
  /** Packages whose tests are left out because they are not in `testables`. */
  untestedPackages: string[];
  /** Absent packages of which the lock file tells where to get them. */
  fetchablePackages?: string[];
  warnings: Problem[];
}

export interface UnityVersion {
  /** As written, such as `6000.3.8f1`. */
  text: string;
  major: number;
  minor: number;
  patch: number;
}

export interface ScriptAssembly {
  name: string;
  /** The asmdef. A predefined assembly has none. */
  definitionFile?: string;
  /** `cache` is registry or git source that the user cannot edit; the rest is their own. */
  origin: "assets" | "package" | "cache";
  /** The package that holds it. */
  package?: string;
  editorOnly: boolean;
  sources: string[];
  defines: string[];
  /** As the C# compiler spells it: `7.3`, `8.0`, `9.0`, or what csc.rsp asks for. */
  languageVersion: string;
  apiProfile: "standard" | "framework";
  allowUnsafeCode: boolean;
  /** `-checked` in csc.rsp. */
  checkOverflow: boolean;
  /** Names of other entries of `assemblies`. */
  references: string[];
  /** Managed plug-in DLLs, `-r:` in csc.rsp included. Never NUnit or the test runner, which Playproof supplies. */
  plugins: string[];
  usesEngine: boolean;
  usesNUnit: boolean;
  usesTestRunner: boolean;
  /** It can see Playproof.Api, the attributes and one-liners of Playproof's own package. */
  usesBridge?: true;
  /** It references Playproof.Testing. */
  usesPlayModeBase?: true;
  /** What Unity would add to this compile and Playproof cannot. */
  absent: AbsentCode[];
  /** Set when a source generator that is on disk applies to it. Each is in `absent` too, until it has run. */
  analyzers?: Analyzer[];
  /** `-additionalfile:` in csc.rsp. */
  additionalFiles?: string[];
}

/** A DLL that Unity hands to the compiler. */
export interface Analyzer {
  path: string;
  /** Otherwise it only analyses, or serves a generator. */
  generates: boolean;
  /** The assembly in whose folder it lies. */
  owner?: string;
}

export interface AbsentCode {
  /** A package name, an asmdef reference as written, or a file's name. */
  name: string;
  /**
   * - `unity-package`: scripts or DLLs of a package of Unity's own that is not on disk, uGUI included.
   * - `assembly`: a third party's scripts that this assembly references, or may, and that are not on disk.
   * - `library`: a DLL that it references, or may, and that is not on disk.
   * - `generator`: a Roslyn analyser or source generator that applies to it.
   */
  kind: "unity-package" | "assembly" | "library" | "generator";
}
