import type { ScriptAssembly, UnityVersion } from "./model.js";
import { isAtLeast } from "./versions.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Each finished series of releases: its major version, first minor and last minor. */
const SERIES = [
  [5, 3, 6],
  [2017, 1, 4],
  [2018, 1, 4],
  [2019, 1, 4],
  [2020, 1, 3],
  [2021, 1, 3],
  [2022, 1, 3],
  [2023, 1, 3],
] as const;

const ALWAYS = words(`
  UNITY_EDITOR UNITY_EDITOR_64 UNITY_64 UNITY_INCLUDE_TESTS UNITY_ASSERTIONS UNITY_STANDALONE DEBUG TRACE
  CSHARP_7_OR_LATER CSHARP_7_3_OR_NEWER PLATFORM_STANDALONE PLATFORM_ARCH_64 PLATFORM_SUPPORTS_MONO
  ENABLE_MONO ENABLE_PROFILER ENABLE_UNITY_COLLECTIONS_CHECKS ENABLE_BURST_AOT ENABLE_MANAGED_JOBS
  ENABLE_AR ENABLE_AUDIO ENABLE_CACHING ENABLE_CLOTH ENABLE_CLOUD_SERVICES ENABLE_CLOUD_SERVICES_ANALYTICS
  ENABLE_CUSTOM_RENDER_TEXTURE ENABLE_DIRECTOR ENABLE_LOCALIZATION ENABLE_LZMA ENABLE_MICROPHONE
  ENABLE_MULTIPLE_DISPLAYS ENABLE_NETWORK ENABLE_PHYSICS ENABLE_RUNTIME_GI ENABLE_SPRITES ENABLE_TERRAIN
  ENABLE_TEXTURE_STREAMING ENABLE_TILEMAP ENABLE_TIMELINE ENABLE_UNITYEVENTS ENABLE_UNITYWEBREQUEST
  ENABLE_VIDEO ENABLE_VR ENABLE_WEBCAM ENABLE_WWW`);

/** Feature flags that Unity 2022.3 and 6 both define. */
const RECENT = words(`
  ENABLE_CLOUD_SERVICES_ADS ENABLE_CLOUD_SERVICES_BUILD ENABLE_CLOUD_SERVICES_CRASH_REPORTING
  ENABLE_CLOUD_SERVICES_PURCHASING ENABLE_EDITOR_GAME_SERVICES ENABLE_UNITY_GAME_SERVICES_ANALYTICS_SUPPORT
  ENABLE_MANAGED_ANIMATION_JOBS ENABLE_MANAGED_AUDIO_JOBS ENABLE_MANAGED_TRANSFORM_JOBS ENABLE_MANAGED_UNITYTLS
  ENABLE_VIRTUALTEXTURING TEXTCORE_1_0_OR_NEWER TEXTCORE_FONT_ENGINE_1_5_OR_NEWER`);

const DEVELOPMENT = words(`
  UNITY_EDITOR UNITY_EDITOR_64 UNITY_EDITOR_WIN UNITY_EDITOR_OSX UNITY_EDITOR_LINUX UNITY_INCLUDE_TESTS
  UNITY_ASSERTIONS DEBUG TRACE ENABLE_PROFILER ENABLE_UNITY_COLLECTIONS_CHECKS`);

export function systemSuffix(platform: NodeJS.Platform): "WIN" | "OSX" | "LINUX" {
  return platform === "win32" ? "WIN" : platform === "darwin" ? "OSX" : "LINUX";
}

/** What the Editor defines for every assembly when the build target is the machine's own desktop. */
export function editorDefines(version: UnityVersion, platform: NodeJS.Platform): string[] {
  const { major, minor, patch } = version;
  const system = systemSuffix(platform);
  const releases = [...SERIES, [6000, 0, major === 6000 ? minor : 9] as const, [major, minor, minor] as const]
    .flatMap(([year, first, last]) => Array.from({ length: last - first + 1 }, (_, step) => [year, first + step]))
    .filter(([year = 0, update = 0]) => isAtLeast(version, year, update));
  return [
    ...releases.map((release) => `UNITY_${release.join("_")}_OR_NEWER`),
    ...[`UNITY_${major}`, `UNITY_${major}_${minor}`, `UNITY_${major}_${minor}_${patch}`],
    ...[`UNITY_EDITOR_${system}`, `UNITY_STANDALONE_${system}`, `PLATFORM_STANDALONE_${system}`],
    ...ALWAYS,
    ...(isAtLeast(version, 2022, 3) ? RECENT : []),
  ];
}

/** Whether the Editor defines the symbol, and a release build of a player does not. */
export function isDevelopmentDefine(symbol: string): boolean {
  return DEVELOPMENT.includes(symbol);
}

export function profileDefines(profile: ScriptAssembly["apiProfile"], version: UnityVersion): string[] {
  if (!isAtLeast(version, 2021, 2)) return [profile === "standard" ? "NET_STANDARD_2_0" : "NET_4_6"];
  return profile === "standard"
    ? words("NET_STANDARD NET_STANDARD_2_0 NET_STANDARD_2_1 NETSTANDARD NETSTANDARD2_1")
    : words("NET_4_6 NET_UNITY_4_8");
}

export function languageVersion(version: UnityVersion): string {
  return isAtLeast(version, 2021, 2) ? "9.0" : isAtLeast(version, 2020, 2) ? "8.0" : "7.3";
}
