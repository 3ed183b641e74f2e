import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasAssertions } from "../../project/assertions.js";
import { inAnyCase, ProjectFiles, projectPath } from "../../project/files.js";
import { PackageJson } from "../../project/package-files.js";
import { OWN_PACKAGE, readPackages } from "../../project/packages.js";
import { readUnityVersion } from "../../project/settings.js";
import { compareVersions, parseEditorVersion, parsePackageVersion } from "../../project/versions.js";
import { shipped } from "../../shared/shipped.js";
import { someOf } from "../../shared/wording.js";
import { copyFolder, differences, filesIn, isVacant } from "./disk.js";
import type { Step } from "./step.js";

export function packagePath(project: string): string {
  return inAnyCase(join(project, "Packages", "com.playproof.unity"));
}

/** An embedded copy needs no entry in the manifest, no registry and no path on this machine. */
export function planPackage(project: string, options: { update: boolean }): Step {
  const source = shipped("unity");
  const ours = PackageJson.parse(JSON.parse(readFileSync(join(source, "package.json"), "utf8")));
  const files = new ProjectFiles(project);
  const usual = packagePath(project);
  const known = readPackages(files).find(({ name }) => name === ours.name);
  const embedded = known?.folder && dirname(known.folder) === dirname(usual) ? known.folder : undefined;
  const path = embedded ?? usual;
  if (known && !embedded) {
    const detail = `the manifest already brings it, as ${known.version}; to update it, change that entry`;
    return { path, action: "skip", detail };
  }
  const unity = readUnityVersion(files);
  if (compareVersions([unity.major, unity.minor], parseEditorVersion(ours.unity ?? "")?.slice(0, 2) ?? []) < 0) {
    const detail = `it needs Unity ${ours.unity} or later, and this is ${unity.text}; batch mode works without it`;
    return { path, action: "skip", detail };
  }

  const step = { path, detail: `Unity package ${ours.version}`, files: filesIn(source) };
  if (isVacant(path)) return { ...step, action: "add", apply: () => copyFolder(source, path) };
  const different = differences(source, path);
  if (different.length === 0) return { ...step, action: "present" };

  const keep = (code: string, message: string, hint: string): Step => {
    return { ...step, detail: "Unity package", action: "keep", warning: { code, message, hint } };
  };
  const mismatch = `This package is from Playproof ${known?.version}, and you are running ${ours.version}.`;
  if (known && isNewer(known.version, ours.version)) {
    const hint = "Update Playproof. To go back to this version instead, delete the folder and run playproof init.";
    return keep("package-version", mismatch, hint);
  }
  if (options.update) {
    const old = join(project, "Library/Playproof/replaced-packages", new Date().toISOString().replace(/[:.]/g, "-"));
    const detail = `${step.detail}; the old copy goes to ${projectPath(project, old)}`;
    return { ...step, action: "update", detail, apply: () => copyFolder(source, path, old) };
  }
  const hint = "Run playproof init --update-package. It moves this copy to Library/Playproof/replaced-packages.";
  if (known && known.version !== ours.version) return keep("package-version", mismatch, hint);
  return keep("init-kept", `It differs from Playproof's own package in ${someOf(different)}.`, hint);
}

/** What Playproof's package gives a project. An older copy has no content assertions. */
export type PackageContents = "absent" | "without-assertions" | "with-assertions";

/** @param step What this run does to the package. */
export function packageContents(project: string, step: Step | undefined): PackageContents {
  if (step?.apply) return "with-assertions";
  const known = readPackages(new ProjectFiles(project)).find(({ name }) => name === OWN_PACKAGE);
  if (!known) return "absent";
  // Of a copy that is not on disk, nothing is known.
  return known.folder && hasAssertions(known.folder) ? "with-assertions" : "without-assertions";
}

function isNewer(version: string, other: string): boolean {
  return compareVersions(parsePackageVersion(version) ?? [], parsePackageVersion(other) ?? []) > 0;
}
