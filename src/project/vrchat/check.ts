import type { Problem } from "../../shared/problem.js";
import type { UnityProject } from "../model.js";
import { whyPlayModeHangs } from "./hangs.js";
import { findWorldsSdk, tooOld } from "./sdk.js";
import { checkSettings } from "./settings.js";

export interface WorldCheck {
  version?: string;
  /** What keeps a Play Mode test from running. */
  problems: Problem[];
  /** What the files do not tell. */
  unchecked: string[];
}

/** Undefined for a project that is no VRChat world. */
export function checkWorld(project: UnityProject): WorldCheck | undefined {
  const sdk = findWorldsSdk(project.root);
  if (!sdk) return undefined;
  const { version } = sdk;
  // What an old SDK wants of the settings is not what the update will.
  const old = tooOld(sdk);
  if (old) return { version, problems: [old], unchecked: [] };
  const [hang, { problems, unchecked }] = [whyPlayModeHangs(project, sdk), checkSettings(sdk)];
  return {
    version,
    // `test` refuses the run, and until then a world needs no Playproof in it.
    problems: [...(hang ? [{ ...hang, severity: "warning" as const }] : []), ...problems],
    unchecked: [...(version ? [] : ["the SDK's version"]), ...unchecked],
  };
}
