import { isUtf8 } from "node:buffer";
import { readFile, realpath } from "node:fs/promises";
import { ifPresent, writeDurably } from "./disk.js";
import { numberPref, type PrefStore, type PrefValues, xmlText } from "./pref-store.js";

const ENTRY = /<pref\s+name="([^"]*)"\s+type="(\w+)"\s*(?:\/>|>([^<]*)<\/pref>)/g;
const AROUND_ENTRIES = /^\s*(<\?xml[^>]*>\s*)?(<unity_prefs[^>]*(\/>|>\s*<\/unity_prefs>)\s*)?$/;

/** Linux. A value is its type, a colon and its text. */
export const prefsFile: PrefStore = {
  extension: "xml",

  read: (path) => ifPresent(readFile(path)),

  parse(content) {
    const text = content.toString();
    if (!isUtf8(content) || !AROUND_ENTRIES.test(text.replace(ENTRY, ""))) return undefined;
    const values: PrefValues = new Map();
    for (const [, key = "", type, value = ""] of text.matchAll(ENTRY)) values.set(key, `${type}:${value}`);
    return values;
  },

  async write(path, { wanted }) {
    const lines = [...wanted].map(([key, value]) => `\t<pref name="${key}" type="${value.replace(":", '">')}</pref>\n`);
    const text = `<unity_prefs version_major="1" version_minor="1">\n${lines.join("")}</unity_prefs>\n`;
    await writeDurably((await ifPresent(realpath(path))) ?? path, text);
  },

  toPref(escapedKey, value) {
    const key = xmlText(escapedKey);
    const [type, text = ""] = value.split(":");
    if (type === "int" || type === "float") return numberPref(key, type, text);
    const bytes = Buffer.from(text, "base64");
    return type === "string" && isUtf8(bytes) ? { key, type, value: bytes.toString() } : undefined;
  },
};
