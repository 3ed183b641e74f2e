import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { numberPref, type PrefStore, type PrefValues, runCommand, xmlText } from "./pref-store.js";

/** The XML of each child of the root dictionary. */
function elementsOf(body: string): string[] {
  const elements: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: tag, index } of body.matchAll(/<[^>]*>/g)) {
    if (depth === 0) start = index;
    if (!tag.endsWith("/>")) depth += tag.startsWith("</") ? -1 : 1;
    if (depth === 0) elements.push(body.slice(start, index + tag.length));
  }
  return elements;
}

const innerXml = (element: string) => element.replace(/^<[^>]*>|<[^>]*>$/g, "");

/** macOS. The .plist file is only a cache of the preferences daemon, which would write over a copied one. */
export const defaults: PrefStore = {
  extension: "plist",

  async read(domain, { host }) {
    const content = await runCommand("defaults", ["export", domain, "-"], host).catch((error) => {
      if (!/does not exist/.test(error.message)) throw error;
    });
    return !content || defaults.parse(content)?.size === 0 ? undefined : content;
  },

  parse(content) {
    const root = /<plist[^>]*>\s*(?:<dict\/>|<dict>(.*)<\/dict>)\s*<\/plist>\s*$/s.exec(content.toString());
    if (!root) return undefined;
    const elements = elementsOf(root[1] ?? "");
    const values: PrefValues = new Map();
    for (let index = 0; index < elements.length; index += 2) {
      const [key, value] = elements.slice(index, index + 2);
      if (!key?.startsWith("<key") || !value) return undefined;
      values.set(innerXml(key), value);
    }
    return values;
  },

  async write(domain, { current, wanted }, { host, scratch }) {
    // An import may only add to what is there.
    if ([...current.keys()].some((key) => !wanted.has(key))) await runCommand("defaults", ["delete", domain], host);
    if (wanted.size === 0) return;
    const file = join(scratch, "import.plist");
    const body = [...wanted].map(([key, value]) => `\t<key>${key}</key>\n\t${value}\n`).join("");
    await writeFile(
      file,
      `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">\n<dict>\n${body}</dict>\n</plist>\n`,
    );
    await runCommand("defaults", ["import", domain, file], host);
  },

  toPref(key, value) {
    if (value.startsWith("<string")) return { key: xmlText(key), type: "string", value: xmlText(innerXml(value)) };
    if (value.startsWith("<integer")) return numberPref(xmlText(key), "int", innerXml(value));
    return value.startsWith("<real") ? numberPref(xmlText(key), "float", innerXml(value)) : undefined;
  },
};
