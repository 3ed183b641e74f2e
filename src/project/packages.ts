import { existsSync, readdirSync } from "node:fs";
import { join, resolve, win32 } from "node:path";
import type { z } from "zod";
import { errorCode, messageOf } from "../shared/failure.js";
import { inAnyCase, isFolder, type ProjectFiles } from "./files.js";
import { NEWTONSOFT, newtonsoftRelease } from "./newtonsoft.js";
import { Lock, Manifest, PackageJson, Resolution, readGeneratedFile, readPackageFile } from "./package-files.js";
import { fetchedFolder, localPath, type PackageSource, sourceOf } from "./package-sources.js";
import { compareVersions, parsePackageVersion } from "./versions.js";

export interface Package {
  name: string;
  /** For a git or local package that is not on disk, this is its address. */
  version: string;
  /** Undefined when it is not on disk. */
  folder?: string;
  /** Where to get it, if it is fetched or may be. */
  source?: PackageSource;
  /** The user cannot edit it. */
  cached: boolean;
  testable: boolean;
  dependencies: Record<string, string>;
}

export const OWN_PACKAGE = "com.playproof.unity";

/** The packages whose source is never read: those that Playproof stands in for, and its own, which it has built. */
export function isSupplied(name: string): boolean {
  return name === OWN_PACKAGE || /^com\.unity\.(test-framework|ext\.nunit|modules\..*|feature\..*)$/.test(name);
}

/** Whether tests lose by its absence, and the lock file tells where to get it. */
export function isFetchable({ name, version, folder, source }: Package): boolean {
  if (name === NEWTONSOFT && newtonsoftRelease(version)) return false;
  return !folder && source !== undefined && source.kind !== "unknown";
}

/** The packages that Unity would load: the manifest's and the embedded ones, and all that those depend on. */
export function readPackages(files: ProjectFiles, builtInFolder?: string): Package[] {
  const folder = inAnyCase(join(files.root, "Packages"));
  const manifestPath = join(folder, "manifest.json");
  const manifest = readPackageFile(files, manifestPath, Manifest) ?? Manifest.parse({});
  const locked = readGeneratedFile(files, join(folder, "packages-lock.json"), Lock)?.dependencies ?? {};
  const cache = new PackageCache(files);

  const builtIn = (name: string, source = "builtin"): OnDisk | undefined =>
    builtInFolder && source === "builtin" && !isSupplied(name) ? readCopy(files, join(builtInFolder, name)) : undefined;

  const resolvePackage = (name: string, asked: string): Package => {
    const testable = manifest.testables.includes(name);
    const lock = Object.hasOwn(locked, name) ? locked[name] : undefined;
    const isDirect = Object.hasOwn(manifest.dependencies, name);
    // The lock has the last word on what the manifest leaves open, and on packages that come with the Editor.
    const version = lock && (!isDirect || lock.source === "builtin") ? lock.version : asked;
    const isLocal = /^file:/i.test(version) && !/\.(tgz|tar\.gz|git)($|[?#])/i.test(version);
    const unitys = isLocal
      ? readFolder(files, resolve(folder, localPath(version)))
      : cache.find(name, version, isDirect || lock !== undefined, lock?.hash);
    const source = unitys || isLocal || isSupplied(name) ? undefined : sourceOf(name, version.trim(), lock, folder);
    const onDisk = unitys ?? (source && readFetched(files, name, source)) ?? builtIn(name, lock?.source);
    if (!onDisk && isLocal && name === OWN_PACKAGE) {
      files.warn(manifestPath, {
        code: "package-absent",
        message: `${name} (${version}) is not on disk, so Unity cannot open this project.`,
        hint: "Correct the path, or remove the entry and run playproof init.",
      });
    } else if (!onDisk && (isLocal || testable) && !isSupplied(name)) {
      files.warn(manifestPath, {
        code: "package-absent",
        message: `${name} (${version}) is not on disk, so code that uses it needs the Editor and its own tests are not listed.`,
        hint: isLocal
          ? "Correct the path, or fetch the submodule."
          : "Run playproof test --fetch-packages, or open the project in Unity once.",
      });
    }
    return { version, dependencies: lock?.dependencies ?? {}, ...onDisk, name, source, cached: !isLocal, testable };
  };

  const packages = new Map(embeddedPackages(files, folder).map((each) => [each.name, each]));
  const settled = new Set([...packages.keys(), ...Object.keys(manifest.dependencies), ...Object.keys(locked)]);
  const add = (dependencies: Record<string, string>): void => {
    for (const [name, text] of Object.entries(dependencies)) {
      const asked = text.trim();
      const known = packages.get(name);
      // Of the versions that packages ask for, the highest wins. Entering it anew has its dependencies read too.
      if (known && (settled.has(name) || !isNewer(asked, known.version))) continue;
      packages.delete(name);
      packages.set(name, resolvePackage(name, asked));
    }
  };
  add(manifest.dependencies);
  // Playproof's package asks for the oldest test framework that it works with, which says nothing of the one in use.
  for (const each of packages.values()) if (each.name !== OWN_PACKAGE) add(each.dependencies);
  return [...packages.values()];
}

function isNewer(version: string, other: string): boolean {
  const [left, right] = [version, other].map(parsePackageVersion);
  return left !== undefined && right !== undefined && compareVersions(left, right) > 0;
}

/** A package with no project around it, and the packages that it asks for, none of which is on disk. */
export function readBarePackage(files: ProjectFiles): { packages: Package[]; leastUnity?: string } {
  const own = readFolder(files, files.root) as OnDisk;
  const others = Object.entries(own.dependencies).map(
    ([name, version]): Package => ({ name, version, cached: true, testable: false, dependencies: {} }),
  );
  return { packages: [{ ...own, cached: false, testable: true }, ...others], leastUnity: own.unity };
}

type OnDisk = z.infer<typeof PackageJson> & { folder: string };

function readFolder(files: ProjectFiles, folder: string): OnDisk | undefined {
  const path = join(folder, "package.json");
  const description = isFolder(folder) ? readPackageFile(files, path, PackageJson) : undefined;
  if (description && !parsePackageVersion(description.version)) {
    files.warn(path, {
      code: "package-invalid",
      message: `"${description.version}" is not a version, so version defines take this package for the newest.`,
      hint: "Write it as 1.2.3 or 1.2.3-preview.4.",
    });
  }
  return description && { ...description, folder };
}

function readFetched(files: ProjectFiles, name: string, source: PackageSource): OnDisk | undefined {
  return source.kind === "unknown" ? undefined : readCopy(files, fetchedFolder(files.root, name, source));
}

function readCopy(files: ProjectFiles, folder: string): OnDisk | undefined {
  const description = readGeneratedFile(files, join(folder, "package.json"), PackageJson);
  return description && { ...description, folder };
}

function namesIn(files: ProjectFiles, folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    if (errorCode(error) !== "ENOTDIR") throw files.unreadable(folder, error);
    const message = "A file is in the place of this folder.";
    throw files.unusable(folder, { code: "read-failed", message, hint: "Remove the file and restore the folder." });
  }
}

function embeddedPackages(files: ProjectFiles, folder: string): Package[] {
  const paths = namesIn(files, folder)
    .filter((name) => !/^\.|~$/.test(name))
    .map((name) => join(folder, name));
  for (const link of paths.filter((path) => !existsSync(path))) {
    const message = "This link leads to nothing, so it is skipped.";
    files.warn(link, { code: "symlink-broken", message, hint: "Remove the link or correct it." });
  }
  const found = paths.flatMap((path) => readFolder(files, path) ?? []);
  for (const each of found) {
    const first = found.find(({ name }) => name === each.name) as OnDisk;
    if (first === each) continue;
    throw files.unusable(join(each.folder, "package.json"), {
      code: "package-invalid",
      message: `${files.name(first.folder)} is also the package ${each.name}.`,
      hint: "Remove one of the two folders, or rename one package.",
    });
  }
  return found.map((each) => ({ ...each, cached: false, testable: true }));
}

/** Before Unity 6, a git package's folder ends in its commit. The 12 digits of Unity 6 are a fingerprint. */
function isOfOtherCommit(folderName: string, commit: string): boolean {
  const digits = /@([\da-f]{10}|[\da-f]{40})$/.exec(folderName)?.[1];
  return digits !== undefined && !commit.toLowerCase().startsWith(digits);
}

class PackageCache {
  private readonly folder: string;
  private readonly names: string[] = [];
  private readonly inUse: string[];

  constructor(private readonly files: ProjectFiles) {
    const library = join(files.root, "Library");
    this.folder = join(library, "PackageCache");
    try {
      this.names = namesIn(files, this.folder);
    } catch (error) {
      const message = `${messageOf(error)} Cached packages count as absent.`;
      files.warn(this.folder, { code: "package-absent", message, hint: "Delete it; Unity writes it again." });
    }
    const resolution = readGeneratedFile(files, join(library, "PackageManager", "projectResolution.json"), Resolution);
    this.inUse = Object.values(resolution?.outputs ?? {}).map(({ resolvedPath }) => win32.basename(resolvedPath));
  }

  /** A copy of another version is left over from before a change of the manifest, and is not what Unity would run. */
  find(name: string, version: string, isExact: boolean, commit?: string): OnDisk | undefined {
    if (isSupplied(name)) return undefined;
    const wanted = parsePackageVersion(version);
    const copies = this.names
      .filter((each) => each === name || each.startsWith(`${name}@`))
      .filter((each) => !commit || !isOfOtherCommit(each, commit))
      .sort((a, b) => Number(this.inUse.includes(b)) - Number(this.inUse.includes(a)))
      .flatMap((each) => readCopy(this.files, join(this.folder, each)) ?? []);
    return copies.find((copy) => {
      const order = wanted ? compareVersions(parsePackageVersion(copy.version) ?? [], wanted) : 0;
      return order === 0 || (order > 0 && !isExact);
    });
  }
}
