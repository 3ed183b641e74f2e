import type { PlayerBuild } from "../../project/player-builds.js";
import type { Reading, Script } from "./model.js";

/** Which kinds of build have each of the project's namespaces, types and members, by their dotted names. */
export class Presence {
  private readonly homes = new Map<string, Script>();
  private readonly namespaces = new Set<string>();
  private readonly inRelease = new Set<string>();
  private readonly inDevelopment = new Set<string>();

  constructor(scripts: Script[]) {
    for (const script of scripts) {
      for (const name of namespacesOf(script.inEditor)) this.namespaces.add(name);
      for (const name of declaredBy(script.inEditor)) this.homes.set(name, script);
      for (const { builds, reading } of script.inPlayers) {
        const kinds = new Set(builds.map((build) => this.namesIn(build)));
        for (const name of declaredBy(reading)) for (const names of kinds) names.add(name);
      }
    }
  }

  /** A script that declares it in the Editor. */
  homeOf(name: string): Script | undefined {
    return this.homes.get(name);
  }

  isNamespace(name: string): boolean {
    return this.namespaces.has(name);
  }

  /** Whether such a build declares it, for any platform. */
  has(name: string, build: PlayerBuild): boolean {
    return this.namesIn(build).has(name);
  }

  private namesIn({ isRelease }: PlayerBuild): Set<string> {
    return isRelease ? this.inRelease : this.inDevelopment;
  }
}

function namespacesOf({ namespaces }: Reading): string[] {
  return namespaces.flatMap((name) => name.split(".").map((_, index, parts) => parts.slice(0, index + 1).join(".")));
}

function declaredBy(reading: Reading): string[] {
  const types = reading.types.flatMap(({ name, members }) => [name, ...members.map((each) => `${name}.${each.name}`)]);
  return [...namespacesOf(reading), ...types];
}
