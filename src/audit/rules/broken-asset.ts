import { groupBy } from "../../shared/group-by.js";
import { plural, someOf } from "../../shared/wording.js";
import { type Assets, cachedScriptGuids, type Meta, readAssets } from "../assets.js";
import type { Evidence, Found, Rule } from "../rule.js";
import { MAX_SCENE_MB, type ScriptReference, scriptsIn } from "../scene-scripts.js";

type Namer = (path: string) => string;

export const brokenAsset: Rule = {
  name: "broken-asset",
  finds: "A missing or orphaned .meta file, a duplicate GUID, a scene or prefab whose script is gone",
  check(evidence) {
    const assets = readAssets(evidence.survey);
    const name: Namer = (path) => evidence.survey.files.name(path);
    return [
      ...withoutMeta(assets, name),
      ...assets.metas.flatMap((meta) => faultOf(meta, name)),
      ...duplicates(assets.metas, name),
      ...lostScripts(assets, evidence),
    ];
  },
};

function withoutMeta({ withoutMeta: paths, metas }: Assets, name: Namer): Found[] {
  const found = paths.map(
    (path): Found => ({
      severity: "warning",
      file: name(path),
      line: 1,
      subject: "no .meta",
      message: "This has no .meta file, so each checkout gives it another GUID, and references to it break.",
      hint: "Open the project in Unity, and commit the .meta file that it writes.",
    }),
  );
  const [first] = found;
  if (!first || metas.length > 0) return found;
  const message = `None of the project's ${plural(found.length, "asset")} has a .meta file, so each checkout gives them other GUIDs.`;
  return [{ ...first, message, hint: "Open the project in Unity, and commit the .meta files that it writes." }];
}

function faultOf({ path, asset, assetExists, isOfFolder, guid }: Meta, name: Namer): Found[] {
  const place = { severity: "warning", file: name(path), line: 1 } as const;
  if (assetExists) {
    const message = "This .meta file has no GUID of 32 hexadecimal digits, or holds a merge conflict.";
    return guid ? [] : [{ ...place, subject: "no GUID", message, hint: "Restore it from version control." }];
  }
  // Git keeps no empty folder, and Unity makes it again from its .meta file.
  if (isOfFolder) return [];
  const message = `This .meta file has no asset: ${name(asset)} is not there.`;
  return [{ ...place, subject: "no asset", message, hint: "Commit the asset, or delete the .meta file." }];
}

function duplicates(metas: Meta[], name: Namer): Found[] {
  const live = metas.filter(({ assetExists, guid }) => assetExists && guid);
  return [...groupBy(live, ({ guid = "" }) => guid)].flatMap(([guid, [first, ...copies]]) =>
    copies.map(({ path, line, isOfFolder }) => ({
      // Hardly anything refers to a folder.
      severity: isOfFolder && first?.isOfFolder ? "warning" : "error",
      file: name(path),
      line,
      subject: guid,
      message: `${name(first?.asset ?? "")} has the same GUID, so a reference to either may get the other.`,
      hint: "Delete the .meta file of the copy; Unity writes a new one.",
    })),
  );
}

function lostScripts({ scenesAndPrefabs, metas }: Assets, { survey, codebase, remark }: Evidence): Found[] {
  const name: Namer = (path) => survey.files.name(path);
  const scenes = scenesAndPrefabs.map((path) => ({ path, scripts: scriptsIn(path) }));
  const unread = scenes.filter(({ scripts }) => !scripts).map(({ path }) => name(path));
  if (unread.length > 0) {
    const cause = `binary, Git LFS pointers or over ${MAX_SCENE_MB} MB`;
    remark(`Scenes and prefabs that are ${cause} were not checked for lost scripts: ${someOf(unread, 3)}.`);
  }

  const present = new Set(metas.filter(({ assetExists }) => assetExists).map(({ guid }) => guid));
  const isUnknown = ({ guid }: ScriptReference): boolean => guid === undefined || !present.has(guid);
  if (scenes.some(({ scripts }) => scripts?.some(isUnknown)))
    for (const guid of cachedScriptGuids(survey)) present.add(guid);
  const orphans = new Map(metas.filter(({ assetExists }) => !assetExists).map((meta) => [meta.guid, meta.asset]));
  const ownAssemblies = new Set(codebase.assemblies.map((assembly) => assembly.name));
  const undecided = new Set<string>();

  const lossOf = ({ guid, assembly = "", type = "" }: ScriptReference): string | undefined => {
    if (guid === undefined) return "it names no script at all";
    const orphan = orphans.get(guid);
    if (orphan) return `only the .meta file of ${name(orphan)} is left`;
    if (ownAssemblies.has(assembly) && !codebase.types.has(type)) return `${assembly} no longer has ${type}`;
    if (survey.absentPackages.length === 0) return `no script has the GUID ${guid}`;
    undecided.add(guid);
    return undefined;
  };
  const found = scenes.flatMap(({ path, scripts = [] }) =>
    [...groupBy(scripts.filter(isUnknown), ({ guid }) => guid).values()].flatMap((all): Found[] => {
      const [first] = all;
      const loss = first && lossOf(first);
      if (!loss) return [];
      const message = `The script of ${all.length === 1 ? "a component" : `${all.length} components`} is gone: ${loss}.`;
      const hint = "Restore the script with its .meta file, or remove the component in Unity.";
      return [
        { severity: "error", file: name(path), line: first.line, subject: first.guid ?? "no script", message, hint },
      ];
    }),
  );
  if (undecided.size > 0) {
    const scripts = plural(undecided.size, "script that scenes use is", "scripts that scenes use are");
    remark(
      `${scripts} not on disk, and may be in an absent package. Open the project in Unity once to have that checked.`,
    );
  }
  return found;
}
