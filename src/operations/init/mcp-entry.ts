import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { ProjectFiles, projectPath } from "../../project/files.js";
import type { Client } from "./clients.js";
import { CORRECT_IT, ConfigFault, type Entry, lineAt } from "./config-format.js";
import { replaceFile } from "./disk.js";
import type { Layout } from "./layout.js";
import type { Step } from "./step.js";

const SERVER = "playproof";

export function planEntry(client: Client, layout: Layout, path: string): Step {
  const files = new ProjectFiles(layout.root);
  try {
    return plan(client, client.entry(launch(client, layout)), path, read(files, path));
  } catch (error) {
    const fault = error instanceof RangeError ? new ConfigFault("This file is nested thousands deep.") : error;
    if (!(fault instanceof ConfigFault)) throw error;
    throw files.unusable(path, { code: "config-invalid", message: fault.message, line: fault.line, hint: CORRECT_IT });
  }
}

/** Never npx or the like: the name `playproof` on a registry is not ours. */
function launch(client: Client, { root, project, localScript }: Layout): Entry {
  const portable = (path: string) => [client.root, projectPath(root, path)].filter(Boolean).join("/");
  // With no argument the server finds the project from any folder inside it.
  const args = portable(project) === "." ? ["mcp"] : ["mcp", portable(project)];
  return localScript ? { command: "node", args: [portable(localScript), ...args] } : { command: "playproof", args };
}

/** Exactly as it is on disk. */
function read(files: ProjectFiles, path: string): string {
  // This refuses what is too large, no text or no ordinary file.
  if (files.text(path) === undefined) return "";
  const bytes = readFileSync(path);
  const text = bytes.toString();
  if (!isUtf8(bytes)) throw new ConfigFault("This file is not saved as UTF-8.", lineAt(text, text.indexOf("\uFFFD")));
  return text;
}

function plan({ title, format }: Client, entry: Entry, path: string, content: string): Step {
  const bom = content.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = content.slice(bom.length);
  const detail = `MCP entry for ${title}`;
  const commandLine = `the command ${JSON.stringify(entry.command)} with the arguments ${JSON.stringify(entry.args)}`;
  const keep = (message: string, hint: string): Step => ({
    ...{ path, action: "keep", detail },
    warning: { code: "init-kept", message, hint },
  });

  const existing = format.find(text, SERVER) as Partial<Entry> | null | undefined;
  if (existing !== undefined) {
    if (existing?.command === entry.command && isDeepStrictEqual(existing.args, entry.args)) {
      return { path, action: "present", detail };
    }
    return keep(
      `It already has a different entry named ${SERVER}.`,
      `To get ${commandLine}, remove that entry and run playproof init again.`,
    );
  }
  const added = format.add(text, SERVER, entry, /\r\n?|\n/.exec(text)?.[0] ?? "\n");
  if (added === undefined) {
    return keep(
      "Its servers are an inline table, which nothing can be appended to.",
      `Add a server named ${SERVER} to it by hand: ${commandLine}.`,
    );
  }
  if (existsSync(path) && (statSync(path).mode & 0o200) === 0) {
    return keep("It is read-only.", "Check it out or make it writable, and run playproof init again.");
  }
  return { path, action: "add", detail, apply: () => replaceFile(path, bom + added) };
}
