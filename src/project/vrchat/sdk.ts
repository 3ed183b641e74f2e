import { existsSync } from "node:fs";
import { join } from "node:path";
import { orUndefined } from "../../shared/or-undefined.js";
import type { Problem } from "../../shared/problem.js";
import { lineNumberAt } from "../../shared/wording.js";
import { inAnyCase, isFolder, ProjectFiles, parseJsonObject } from "../files.js";
import { compareVersions, parsePackageVersion } from "../versions.js";

export const WORLDS = "com.vrchat.worlds";
export const OLDEST_SDK = "3.8.2";
const VPM_MANIFEST = "Packages/vpm-manifest.json";

/** VRChat's Worlds SDK, as a project's files show it. */
export interface WorldsSdk {
  root: string;
  /** Undefined if it is neither installed nor locked. */
  version?: string;
  /** From before the SDK was a package. Its version is a date. */
  isLegacy?: boolean;
  /** Where that stands. */
  place: Required<Pick<Problem, "file" | "line">>;
}

/** What a file says, or undefined if it is missing or cannot be read. These checks are silent about what they cannot see. */
export function textAt(root: string, path: string): string | undefined {
  return orUndefined(() => new ProjectFiles(root).mergedText(inAnyCase(join(root, path))));
}

export function lineOf(text: string, sought: string, from = 0): number {
  return lineNumberAt(text, Math.max(0, text.indexOf(sought, from)));
}

/** Undefined for a project that is no world. An avatar's SDK has neither ClientSim nor the event filter. */
export function findWorldsSdk(root: string): WorldsSdk | undefined {
  const installedFile = `Packages/${WORLDS}/package.json`;
  const [installed = "", manifest = ""] = [installedFile, VPM_MANIFEST].map((path) => textAt(root, path));
  const own = valueAt(installed, "version");
  if (typeof own === "string")
    return { root, version: own, place: { file: installedFile, line: lineOf(installed, '"version"') } };

  // `dependencies` holds a range, or a version that is long outdated.
  const locked = valueAt(manifest, "locked", WORLDS, "version");
  const place = {
    file: VPM_MANIFEST,
    line: lineOf(manifest, `"${WORLDS}"`, locked ? manifest.indexOf('"locked"') : 0),
  };
  if (typeof locked === "string") return { root, version: locked, place };
  // Also in a manifest that is not valid JSON, so that its version is reported as not known.
  if (manifest.includes(`"${WORLDS}"`)) return { root, place };

  const legacyFile = "Assets/VRCSDK/version.txt";
  const isLegacy = existsSync(inAnyCase(join(root, legacyFile))) && isFolder(inAnyCase(join(root, "Assets/Udon")));
  return isLegacy
    ? { root, isLegacy, version: textAt(root, legacyFile)?.trim(), place: { file: legacyFile, line: 1 } }
    : undefined;
}

/** Below, at or above 0. Undefined if the version is not known. */
export function compareSdk({ version = "", isLegacy }: WorldsSdk, other: string): number | undefined {
  const [own, others] = [version, other].map(parsePackageVersion);
  return isLegacy ? -1 : own && others && compareVersions(own, others);
}

export function tooOld(sdk: WorldsSdk): Problem | undefined {
  if (!((compareSdk(sdk, OLDEST_SDK) ?? 0) < 0)) return undefined;
  return {
    code: "vrchat-sdk-old",
    ...sdk.place,
    message: `The VRChat Worlds SDK is ${sdk.version ?? "from before it was a package"}. Before ${OLDEST_SDK}, a Play Mode test run never finishes.`,
    hint: `Update it to ${OLDEST_SDK} or later in the Creator Companion.`,
  };
}

/** The packages that the Creator Companion would install, and has not. */
export function absentVpmPackages(root: string): string[] {
  const names = Object.keys(Object(valueAt(textAt(root, VPM_MANIFEST) ?? "", "locked")));
  return names.filter((name) => !isFolder(inAnyCase(join(root, "Packages", name))));
}

function valueAt(json: string, ...path: string[]): unknown {
  const parsed = parseJsonObject(json);
  return path.reduce<unknown>((value, key) => Object(value)[key], "value" in parsed ? parsed.value : undefined);
}
