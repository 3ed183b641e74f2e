import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative, sep } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execa } from "execa";
import { parse as parseToml } from "smol-toml";
import { bin, playproof } from "../support/cli.js";
import { makeFolder } from "../support/project.js";

export const everyClient = ["--client", "claude", "--client", "cursor", "--client", "codex"];
export const configs = { claude: ".mcp.json", cursor: ".cursor/mcp.json", codex: ".codex/config.toml" };

/** A machine with an empty home folder and, as after `npm install --global`, Playproof on PATH. */
export function machine({ installed = true } = {}) {
  const home = makeFolder();
  const tools = join(home, "bin");
  mkdirSync(tools);
  if (installed) {
    writeFileSync(join(tools, "playproof"), `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"\n`, { mode: 0o755 });
    writeFileSync(join(tools, "playproof.cmd"), `@chcp 65001 >nul\r\n@"${process.execPath}" "${bin}" %*\r\n`);
  }
  const folders = ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA"];
  return {
    ...Object.fromEntries(folders.map((name) => [name, join(home, name)])),
    ...{ HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: "1" },
    PATH: installed ? [tools, dirname(process.execPath), process.env.PATH].join(delimiter) : tools,
  };
}

export function init(cwd, args = [], env = machine()) {
  return playproof(["init", ...args], { cwd, env });
}

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  return execa("git", [...identity, ...args], { cwd, env: machine() });
}

/** Every file's bytes and every folder, by relative path. */
export function snapshot(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(root, path).split(sep).join("/"), entry.isFile() ? readFileSync(path, "latin1") : null];
  });
  return Object.fromEntries(entries);
}

export function read(root, file) {
  return readFileSync(join(root, file), "utf8");
}

export function entryOf(root, client) {
  const text = read(root, configs[client]);
  return (client === "codex" ? parseToml(text).mcp_servers : JSON.parse(text).mcpServers).playproof;
}

/** Starts a client's entry as that client does, with the official MCP client, and runs the project's tests. */
export async function runThroughEntry(root, client, { cwd = root, env = machine() } = {}) {
  const { command, args } = entryOf(root, client);
  const expanded = client === "cursor" ? args.map((arg) => arg.replace(/\$\{workspaceFolder}/, () => root)) : args;
  const agent = new Client({ name: "teammate", version: "1.0.0" });
  await agent.connect(new StdioClientTransport({ command, args: expanded, cwd, env }));
  try {
    const call = async (name, input) => {
      const reply = await agent.callTool({ name, arguments: input }, { timeout: 170_000 });
      if (reply.isError) throw new Error(JSON.stringify(reply.content));
      return reply.structuredContent.result;
    };
    let result = await call("tests-run", { backend: "headless" });
    while (result.Status === "Processing") result = await call("tests-result", { runId: result.RunId });
    return result;
  } finally {
    await agent.close();
  }
}
