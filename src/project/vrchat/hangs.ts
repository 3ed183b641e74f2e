import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { orUndefined } from "../../shared/or-undefined.js";
import type { Problem } from "../../shared/problem.js";
import { ProjectFiles } from "../files.js";
import type { UnityProject } from "../model.js";
import { isSupplied, OWN_PACKAGE, type Package, readPackages } from "../packages.js";
import { compareVersions, parsePackageVersion } from "../versions.js";
import { absentVpmPackages, textAt, tooOld, WORLDS, type WorldsSdk } from "./sdk.js";

const FILTER = `Packages/${WORLDS}/Runtime/VRCSDK/SDK3/UnityEventFilter.cs`;
const ALLOWLIST = "_allowedUnityEventTargetTypes";
/** From here on the runner has no persistent listener for the SDK to remove. */
const SAFE_FRAMEWORK = "1.4.4";
const REMOVAL =
  "The VRChat SDK removes the test runner's listeners as Play Mode begins, so a Play Mode test run never finishes.";

/** Why a Play Mode run of this world is known never to finish. Undefined if it may. */
export function whyPlayModeHangs(project: UnityProject, sdk: WorldsSdk): Problem | undefined {
  const old = tooOld(sdk);
  if (old) return old;
  const framework = parsePackageVersion(project.packageVersions["com.unity.test-framework"] ?? "");
  // Unity 6 has its own, later one, whatever the manifest says.
  const isSafe =
    project.unityVersion.major >= 6000 ||
    (framework && compareVersions(framework, parsePackageVersion(SAFE_FRAMEWORK) ?? []) >= 0);
  if (isSafe) return undefined;

  const packages = readPackages(new ProjectFiles(project.root));
  const problem = whyListenersAreLost(packages, sdk);
  // Last, since it reads every script.
  return problem && !mayAllowItself(project, packages) ? problem : undefined;
}

/** Undefined if Playproof's package keeps them. */
function whyListenersAreLost(packages: Package[], sdk: WorldsSdk): Problem | undefined {
  const own = packages.find(({ name }) => name === OWN_PACKAGE);
  const problem = { code: "vrchat-listeners", ...sdk.place };
  if (!own) return { ...problem, message: REMOVAL, hint: "Run playproof init. Its Unity package keeps them." };
  if (own.folder && !existsSync(join(own.folder, "VRChat")))
    return { ...problem, message: REMOVAL, hint: "Run playproof init --update-package. The newer package keeps them." };
  if (textAt(sdk.root, FILTER)?.includes(ALLOWLIST) !== false) return undefined;
  return {
    ...problem,
    message: `${REMOVAL} Playproof cannot keep them, since this SDK has no UnityEventFilter.${ALLOWLIST}.`,
    hint: `Update Playproof, or com.unity.test-framework to ${SAFE_FRAMEWORK}.`,
  };
}

/** Through a script that names the filter, or a package that is not on disk to be read and may be a test kit. */
function mayAllowItself({ root, assemblies }: UnityProject, packages: Package[]): boolean {
  const isThirdParty = (name = "") => !/^com\.(unity|vrchat)\./.test(name) && !isSupplied(name);
  const absent = packages.flatMap(({ name, folder }) => (folder ? [] : name));
  const scripts = assemblies.filter((assembly) => isThirdParty(assembly.package)).flatMap(({ sources }) => sources);
  return (
    [...absent, ...absentVpmPackages(root)].some((name) => isThirdParty(name) && /test/i.test(name)) ||
    scripts.some((path) => orUndefined(() => readFileSync(path).includes("UnityEventFilter")))
  );
}
