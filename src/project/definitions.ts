import { z } from "zod";
import { groupBy } from "../shared/group-by.js";
import { nearest } from "../shared/nearest.js";
import { type JsonObject, type ProjectFiles, parseJsonObject } from "./files.js";

const Names = z.array(z.string()).default([]);
const Text = z.string().default("");

const VersionDefine = z.object({ name: Text, expression: Text, define: Text });

const Asmdef = z.object({
  name: Text,
  references: Names,
  includePlatforms: Names,
  excludePlatforms: Names,
  autoReferenced: z.boolean().default(true),
  overrideReferences: z.boolean().default(false),
  precompiledReferences: Names,
  noEngineReferences: z.boolean().default(false),
  allowUnsafeCode: z.boolean().default(false),
  defineConstraints: Names,
  versionDefines: z.array(VersionDefine).default([]),
  optionalUnityReferences: Names,
});
export type Asmdef = z.infer<typeof Asmdef>;

const Asmref = z.object({ reference: Text });

export const NUNIT = "nunit.framework.dll";
export const TEST_RUNNERS = new Map([
  ["27619889b8ba8c24980f49ee34dbb44a", "UnityEngine.TestRunner"],
  ["0acc523941302664db1f4e527237feb3", "UnityEditor.TestRunner"],
]);

/** A test for a reference to that assembly, which an asmdef may write either way. */
export function referenceTo(name: string, guid: string): (reference: string) => boolean {
  return (reference) => reference === name || reference.toLowerCase() === `guid:${guid}`;
}

/** Retired ones too, which Unity accepts and ignores. */
const PLATFORMS = `Editor Android iOS tvOS VisionOS WebGL WSA macOSStandalone macOSStandaloneServer LinuxStandalone64
  LinuxStandalone64Server WindowsStandalone32 WindowsStandalone64 WindowsStandalone64Server EmbeddedLinux QNX PS4 PS5
  XboxOne GameCoreScarlett GameCoreXboxOne Switch Switch2 CloudRendering LinuxHeadlessSimulation ReservedCFE Kepler
  PSMobile PSVita Tizen WiiU Nintendo3DS LinuxStandalone32 LinuxStandaloneUniversal Lumin Stadia`.split(/\s+/);

const RESERVED_NAME =
  /^(Assembly-CSharp(-Editor)?(-firstpass)?|mscorlib|netstandard|System(\.(Core|Xml|Xml\.Linq|Numerics|Data))?)$/i;

/** Undefined when the file is rejected. */
export function readAsmdef(files: ProjectFiles, path: string): Asmdef | undefined {
  const asmdef = readDefinition(files, path, Asmdef);
  if (!asmdef) return undefined;
  const faults = [...faultsOf(asmdef), ...platformFaults(files, path, asmdef)];
  for (const [message, hint] of faults) files.reject(path, { code: "asmdef-invalid", message, hint });
  if (faults.length > 0) return undefined;
  if (asmdef.optionalUnityReferences.length === 0) return asmdef;
  // How a test assembly was marked before Unity 2019.2.
  return {
    ...asmdef,
    autoReferenced: false,
    overrideReferences: true,
    references: [...asmdef.references, ...TEST_RUNNERS.values()],
    precompiledReferences: [...asmdef.precompiledReferences, NUNIT],
    defineConstraints: [...asmdef.defineConstraints, "UNITY_INCLUDE_TESTS"],
  };
}

/** The name or GUID of the assembly that an asmref adds its folder to. */
export function readAsmref(files: ProjectFiles, path: string): string | undefined {
  return readDefinition(files, path, Asmref)?.reference;
}

export function readGuid(files: ProjectFiles, metaPath: string | undefined): string | undefined {
  return metaPath && /^[ \t]*guid\s*:\s*["']?(\w+)/im.exec(files.mergedText(metaPath) ?? "")?.[1]?.toLowerCase();
}

/** Like Unity, this goes on without a field that it cannot use. Unlike Unity, it says so. */
function readDefinition<Shape extends z.ZodObject>(
  files: ProjectFiles,
  path: string,
  shape: Shape,
): z.infer<Shape> | undefined {
  const parsed = parseJsonObject(files.text(path) ?? "");
  if ("fault" in parsed) {
    files.reject(path, { code: "asmdef-invalid", ...parsed.fault });
    return undefined;
  }
  const ignore = (key: string, fault: string): void =>
    files.warn(path, { code: "asmdef-field-ignored", message: `"${key}" is ignored.`, hint: `${fault}.` });
  const usable = usableFields(parsed.value, shape, ignore);
  if (Array.isArray(usable.versionDefines)) {
    usable.versionDefines = usable.versionDefines.map((entry) => usableFields(entry, VersionDefine, ignore));
  }
  return shape.parse(usable);
}

function usableFields(
  object: JsonObject,
  { shape }: z.ZodObject,
  ignore: (key: string, fault: string) => void,
): JsonObject {
  const usable: JsonObject = {};
  for (const [key, value] of Object.entries(object)) {
    const field = Object.keys(shape).find((each) => each.toLowerCase() === key.trim().toLowerCase());
    if (field === undefined || value === null) continue;
    const fault = field === key ? shape[field].safeParse(value).error?.issues[0]?.message : `Write it as "${field}"`;
    if (fault === undefined) usable[key] = value;
    else ignore(key, fault);
  }
  return usable;
}

type Fault = [message: string, hint: string];

function* faultsOf({ name, references, includePlatforms, excludePlatforms }: Asmdef): Generator<Fault> {
  if (name.trim() === "") yield ["This assembly definition has no name.", 'Add "name": "MyAssembly".'];
  if (RESERVED_NAME.test(name)) yield [`The name ${name} belongs to one of Unity's assemblies.`, "Choose another."];
  if (/[/\\:*?"<>|\p{Cc}]/u.test(name)) {
    const hint = 'Remove control characters and any of / \\ : * ? " < > |.';
    yield [`The name ${JSON.stringify(name)} cannot be a file's name.`, hint];
  }
  if (includePlatforms.length > 0 && excludePlatforms.length > 0) {
    yield ['Both "includePlatforms" and "excludePlatforms" are filled.', "Empty one of them."];
  }
  const repeated = [...groupBy(references, (each) => each)].find(([each, all]) => each !== "" && all.length > 1)?.[0];
  if (repeated) yield [`The reference ${repeated} is listed twice.`, "Remove one."];
}

/** Each Unity release adds platforms, so only a slip for a known one is certain to be an error. */
function* platformFaults(files: ProjectFiles, path: string, asmdef: Asmdef): Generator<Fault> {
  for (const platform of [...asmdef.includePlatforms, ...asmdef.excludePlatforms]) {
    const meant = nearest(platform, PLATFORMS);
    if (meant?.toLowerCase() === platform.toLowerCase()) continue;
    const message = `There is no platform named "${platform}".`;
    if (meant) yield [message, `Did you mean "${meant}"?`];
    else
      files.warn(path, { code: "asmdef-platform", message, hint: "Unless it is a new one, Unity refuses this file." });
  }
}
