import type { ConfigFormat, Entry } from "./config-format.js";
import { jsonConfig } from "./json-config.js";
import { tomlConfig } from "./toml-config.js";

export interface Client {
  title: string;
  /** Any of these shows that a folder is used with the client. */
  signs: string[];
  config: string;
  format: ConfigFormat;
  skills: string;
  /** How its entry says "the folder that the agent is opened in". */
  root: string;
  entry(launch: Entry): Entry;
  firstUse: string;
}

/** Codex hides all but a few variables from a server. These locate .NET, Unity, its licence and the developer's saves. */
const NEEDED_VARIABLES = [
  ...["DOTNET_ROOT", "PLAYPROOF_HEAP_MB", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"],
  ...["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"],
  ...["APPDATA", "LOCALAPPDATA", "ProgramFiles", "ProgramData", "SystemRoot"],
];

export const clients = {
  claude: {
    title: "Claude Code",
    signs: [".mcp.json", ".claude", "CLAUDE.md"],
    config: ".mcp.json",
    format: jsonConfig,
    skills: ".claude/skills",
    root: ".",
    entry: (launch) => ({ type: "stdio", ...launch }),
    firstUse: "approve the playproof server when it asks",
  },
  cursor: {
    title: "Cursor",
    signs: [".cursor", ".cursorrules"],
    config: ".cursor/mcp.json",
    format: jsonConfig,
    skills: ".agents/skills",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor's own variable. It promises no working directory.
    root: "${workspaceFolder}",
    entry: (launch) => ({ type: "stdio", ...launch }),
    firstUse: "switch the playproof server on in its MCP settings",
  },
  codex: {
    title: "Codex",
    signs: [".codex", "AGENTS.md"],
    config: ".codex/config.toml",
    format: tomlConfig,
    skills: ".agents/skills",
    root: ".",
    entry: (launch) => ({ ...launch, env_vars: NEEDED_VARIABLES }),
    firstUse: "trust the folder, or it ignores .codex/config.toml",
  },
} satisfies Record<string, Client>;
