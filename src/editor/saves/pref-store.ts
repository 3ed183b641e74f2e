import { execFile } from "node:child_process";
import { basename } from "node:path";
import { z } from "zod";
import type { Host } from "../../shared/user-folder.js";
import type { Pref } from "../editor.js";

export const prefPlaceSchema = z.object({
  kind: z.enum(["registry", "defaults", "file"]),
  /** A registry key, a preferences domain or a path. */
  address: z.string().min(1),
  /** Other games write here too, so none of its values is ever overwritten. */
  isShared: z.boolean().optional(),
});
export type PrefPlace = z.infer<typeof prefPlaceSchema>;

/** Keys and values in the store's own notation, so that nothing is lost in translation. */
export type PrefValues = Map<string, string>;

/** One kind of store for PlayerPrefs. Its content is an export, which the system's own tools can import. */
export interface PrefStore {
  extension: string;
  /** Undefined when the store does not exist. */
  read(address: string, access: Access): Promise<Buffer | undefined>;
  /** Undefined when the content is not in the store's format. */
  parse(content: Buffer): PrefValues | undefined;
  /** Turns `current` into `wanted`. */
  write(address: string, change: { current: PrefValues; wanted: PrefValues }, access: Access): Promise<void>;
  /** Only where an open Editor may hold the values in memory. Undefined for a value that it cannot be sent. */
  toPref?(key: string, value: string): Pref | undefined;
}

export interface Access {
  host: Host;
  /** A folder for the files that commands read and write. */
  scratch: string;
}

const COMMAND_LIMITS = { timeout: 60_000, killSignal: "SIGKILL", maxBuffer: 256 * 2 ** 20 } as const;

export function runCommand(file: string, args: string[], { env }: Host): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    execFile(file, args, { ...COMMAND_LIMITS, env, encoding: "buffer", windowsHide: true }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const reason = stderr.toString().trim() || String(error.signal ?? error.code);
      reject(new Error(`\`${basename(file)} ${args.slice(0, 2).join(" ")}\` failed: ${reason}`, { cause: error }));
    }).stdin?.end();
  });
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Keys and values may hold control characters, which both XML stores write and an XML parser would refuse. */
export function xmlText(escaped: string): string {
  return escaped.replace(/&(?:#(\d+|x[\da-f]+)|(\w+));/gi, (whole, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
  );
}

export function numberPref(key: string, type: "int" | "float", text: string): Pref | undefined {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  return (type === "int" ? value === (value | 0) : Number.isFinite(value)) ? { key, type, value } : undefined;
}
