import { resolve } from "node:path";
import { Option } from "commander";
import { checkMilliseconds, editorTimeoutOption } from "./options.js";

export interface HostFlags {
  headless?: boolean;
  editor?: boolean;
  player?: string;
  command?: boolean;
  browser?: boolean;
  editorTimeout?: number;
  allowUnprotectedSaves?: boolean;
}

const hosts = ["headless", "editor", "player", "command", "browser"] as const;

export function hostOptions(): Option[] {
  const choices = [
    new Option(
      "--headless",
      "its own code on .NET, with no screen (the default, unless playproof.json says otherwise)",
    ),
    new Option("--editor", "Play Mode in the open Editor"),
    new Option("--player <executable>", "a development build"),
    new Option("--command", "game.command of playproof.json"),
    new Option("--browser", "game.browser of playproof.json, in Chrome, Edge or Chromium"),
  ];
  return [
    ...choices.map((option) => option.conflicts(hosts.filter((host) => host !== option.name()))),
    editorTimeoutOption(),
    new Option("--allow-unprotected-saves", "go on even if your own saves cannot be protected"),
  ].map((option) => option.helpGroup("Where the game runs:"));
}

export async function hostOf(flags: HostFlags) {
  return {
    on: hosts.find((host) => flags[host]),
    player: flags.player && resolve(flags.player),
    editorTimeout: await checkMilliseconds("--editor-timeout", flags.editorTimeout),
    allowUnprotectedSaves: flags.allowUnprotectedSaves,
  };
}
