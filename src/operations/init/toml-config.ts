import { parse, stringify, TomlError } from "smol-toml";
import { ConfigFault, type ConfigFormat, lineAt } from "./config-format.js";

const SERVERS = "mcp_servers";

export const tomlConfig: ConfigFormat = {
  find: (text, name) => serversIn(text)[name],

  add(text, name, entry, eol) {
    const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
    const added = text + `${gap}${stringify({ [SERVERS]: { [name]: entry } }).trim()}\n`.replaceAll("\n", eol);
    try {
      serversIn(added);
      return added;
    } catch {
      // TOML lets nothing extend `mcp_servers = { … }`.
      return undefined;
    }
  },
};

function serversIn(text: string): Record<string, unknown> {
  let servers: unknown;
  try {
    servers = parse(text, { integersAsBigInt: "asNeeded" })[SERVERS] ?? {};
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new ConfigFault(`This file is not valid TOML: ${cause}.`, error.line);
  }
  if (typeof servers === "object" && !Array.isArray(servers)) return servers as Record<string, unknown>;
  const offset = text.search(new RegExp(`^[ \\t["']*${SERVERS}`, "m"));
  throw new ConfigFault(`${SERVERS} must be a table, as in [${SERVERS}.name].`, lineAt(text, Math.max(offset, 0)));
}
