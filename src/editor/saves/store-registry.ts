import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Access, type PrefStore, type PrefValues, runCommand } from "./pref-store.js";

const HEADER = "\uFEFFWindows Registry Editor Version 5.00";
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;

function reg(args: string[], { host }: Access): Promise<Buffer> {
  // By its bare name, Windows would look in the current folder first.
  return runCommand(join(host.env.SystemRoot ?? "C:\\Windows", "System32", "reg.exe"), args, host);
}

/** `reg` exits with 1 for a missing key and for any fault, and its messages are translated. */
async function isMissing(key: string, access: Access): Promise<boolean> {
  const saysNo = await reg(["query", key], access).then(
    () => false,
    (error) => error.cause.code === 1,
  );
  if (saysNo) await reg(["query", "HKEY_CURRENT_USER\\Software"], access);
  return saysNo;
}

/** Windows. Values go through .reg files, the only way in which `reg` keeps Unity's 8-byte floats and every letter. */
export const registry: PrefStore = {
  extension: "reg",

  async read(key, access) {
    const file = join(access.scratch, "export.reg");
    await rm(file, { force: true });
    try {
      await reg(["export", key, file, "/y"], access);
    } catch (error) {
      if (await isMissing(key, access)) return undefined;
      throw error;
    }
    return readFile(file);
  },

  parse(content) {
    const text = content.toString("utf16le");
    const opening = /^\[.*\]\r?\n/m.exec(text);
    if (!text.startsWith(HEADER) || !opening) return undefined;
    const body = text.slice(opening.index + opening[0].length);
    const entry = new RegExp(String.raw`\s*(@|${QUOTED})=(${QUOTED}|dword:\w+|hex[\w():,\\\s]*?(?<!\\)(?=\r\n))`, "ys");
    const values: PrefValues = new Map();
    let end = 0;
    for (let match = entry.exec(body); match; match = entry.exec(body)) {
      const [, name = "", value = ""] = match;
      values.set(name, value.startsWith("hex") ? value.replace(/\\\s+/g, "") : value);
      end = entry.lastIndex;
    }
    // What follows can only be a subkey, which is another product's.
    return /^\s*(\[|$)/.test(body.slice(end)) ? values : undefined;
  },

  async write(key, { current, wanted }, access) {
    const removals = [...current.keys()].filter((name) => !wanted.has(name)).map((name) => `${name}=-`);
    const changes = [...wanted].filter(([name, value]) => current.get(name) !== value).map((each) => each.join("="));
    const file = join(access.scratch, "import.reg");
    await writeFile(file, [HEADER, "", `[${key}]`, ...removals, ...changes, "", ""].join("\r\n"), "utf16le");
    await reg(["import", file], access);
  },
};
