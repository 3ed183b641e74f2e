import { constraintHolds } from "./constraints.js";
import type { Asmdef } from "./definitions.js";
import { isDevelopmentDefine } from "./editor-defines.js";
import type { ScriptAssembly } from "./model.js";

/** A player that compiles an assembly, and the symbols that it does so with. */
export interface PlayerBuild {
  name: string;
  platform: string;
  isRelease: boolean;
  defines: string[];
}

const desktop = (system: string): string[] => [
  ...["UNITY", "PLATFORM"].flatMap((prefix) => [`${prefix}_STANDALONE`, `${prefix}_STANDALONE_${system}`]),
  "ENABLE_MONO",
];
const device = (system: string): string[] => [`UNITY_${system}`, `PLATFORM_${system}`, "ENABLE_IL2CPP"];

const PLATFORMS = [
  { name: "Windows", inAsmdef: "windowsstandalone64", defines: desktop("WIN") },
  { name: "macOS", inAsmdef: "macosstandalone", defines: desktop("OSX") },
  { name: "Linux", inAsmdef: "linuxstandalone64", defines: desktop("LINUX") },
  { name: "Android", inAsmdef: "android", defines: device("ANDROID") },
  { name: "iOS", inAsmdef: "ios", defines: [...device("IOS"), "UNITY_IPHONE"] },
  { name: "Web", inAsmdef: "webgl", defines: device("WEBGL") },
];
const OF_ONE_PLATFORM = new Set(PLATFORMS.flatMap(({ defines }) => defines));
const ONLY_WITH_TESTS = ["UNITY_INCLUDE_TESTS", "UNITY_TESTS_FRAMEWORK"];
const DEVELOPMENT = ["DEVELOPMENT_BUILD", "DEBUG", "TRACE", "UNITY_ASSERTIONS", "ENABLE_PROFILER"];

/**
 * The release and development builds that have the assembly, whichever system this is.
 * @param asked The symbols that the project itself defines.
 */
export function playerBuilds(asmdef: Asmdef, assembly: ScriptAssembly, asked: Set<string>): PlayerBuild[] {
  const { includePlatforms, excludePlatforms, defineConstraints } = asmdef;
  // Unity leaves such an assembly out by the constraint's text, whatever is defined.
  if (assembly.editorOnly || defineConstraints.some((each) => ONLY_WITH_TESTS.includes(each))) return [];
  const lists = (names: string[], platform: string): boolean => names.some((name) => name.toLowerCase() === platform);
  const platforms = PLATFORMS.filter(({ inAsmdef }) =>
    includePlatforms.length > 0 ? lists(includePlatforms, inAsmdef) : !lists(excludePlatforms, inAsmdef),
  );
  const forAnother = { name: "another platform", defines: ["ENABLE_IL2CPP"] };
  const common = assembly.defines.filter(
    (symbol) => asked.has(symbol) || !(isDevelopmentDefine(symbol) || OF_ONE_PLATFORM.has(symbol)),
  );
  return (platforms.length === 0 && includePlatforms.length > 0 ? [forAnother] : platforms)
    .flatMap(({ name, defines }) => [
      { name, platform: name, isRelease: true, defines: [...common, ...defines] },
      {
        name: `${name} development`,
        platform: name,
        isRelease: false,
        defines: [...common, ...defines, ...DEVELOPMENT],
      },
    ])
    .filter(({ defines }) => defineConstraints.every((each) => constraintHolds(each, new Set(defines))));
}
