import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isFolder } from "../project/files.js";
import { usageError } from "../shared/failure.js";
import { PlayproofError } from "../shared/problem.js";

/** An exported Xcode or Gradle project has some 20,000. */
const MAX_ENTRIES = 500_000;
const METADATA_MAGIC = 0xfab11baf;

/** What Unity puts beside a player, and says not to ship. */
const NOT_SHIPPED = /_(BackUpThisFolder_ButDontShipItWithYourGame|DoNotShip)$/i;

/** A Mono player's folder of assemblies, or an IL2CPP player's metadata. */
export interface BuiltPlayer {
  /** The file that shows the assembly to be in the player. */
  proofOf(assembly: string): string | undefined;
}

/** Every player beneath a folder. With none, nothing could be said of the build, so that is an error. */
export function findPlayers(top: string): BuiltPlayer[] {
  const hint =
    "Name the folder that Unity built into. Unpack an .apk, .aab, .ipa or .zip first; a Web build cannot be read.";
  if (!isFolder(top)) throw usageError(`--build: ${top} is not a folder.`, hint);
  const files = filesUnder(top);
  const engines = files.filter((path) => /^UnityEngine(\.CoreModule)?\.dll$/i.test(basename(path)));
  const managed = new Set(engines.map((path) => dirname(path)).filter((folder) => /^managed$/i.test(basename(folder))));
  const players = [
    ...[...managed].map(monoPlayer),
    ...files.filter((path) => /^global-metadata\.dat$/i.test(basename(path))).map(il2cppPlayer),
  ];
  if (players.length === 0) throw usageError(`--build: ${top} holds no Mono or IL2CPP player.`, hint);
  return players;
}

function monoPlayer(folder: string): BuiltPlayer {
  const paths = new Map(readdirSync(folder).map((name) => [name.toLowerCase(), join(folder, name)]));
  return { proofOf: (assembly) => paths.get(`${assembly}.dll`.toLowerCase()) };
}

/** The metadata's table of strings has the file name of each assembly that was converted. */
function il2cppPlayer(path: string): BuiltPlayer {
  const metadata = readFileSync(path);
  const has = (assembly: string): boolean => metadata.includes(`\0${assembly}.dll\0`);
  if (metadata.length < 4 || metadata.readUInt32LE(0) !== METADATA_MAGIC || !has("UnityEngine.CoreModule")) {
    throw new PlayproofError("usage", {
      code: "build-unreadable",
      message: `--build: ${path} is not IL2CPP metadata that can be read.`,
      hint: "Audit the player before any tool encrypts or packs it.",
    });
  }
  return { proofOf: (assembly) => (has(assembly) ? path : undefined) };
}

function filesUnder(top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (!NOT_SHIPPED.test(entry.name)) (entry.isDirectory() ? folders : files).push(join(folder, entry.name));
    }
    if (files.length + folders.length > MAX_ENTRIES) {
      const limit = MAX_ENTRIES.toLocaleString("en");
      throw usageError(`--build: ${top} holds more than the limit of ${limit} files.`, "Name the player's own folder.");
    }
  }
  return files;
}
