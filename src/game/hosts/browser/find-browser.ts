import { existsSync } from "node:fs";
import { posix, resolve, win32 } from "node:path";
import { PlayproofError } from "../../../shared/problem.js";
import type { Host } from "../../../shared/user-folder.js";

const VARIABLE = "PLAYPROOF_BROWSER";

/** Where Chrome, Edge and Chromium install themselves, in that order. */
export function browserPlaces({ platform, env, home }: Host): string[] {
  if (platform === "win32") {
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]].flatMap((each) => each || []);
    const programs = [
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
      "Chromium/Application/chrome.exe",
    ];
    return programs.flatMap((program) => folders.map((folder) => win32.join(folder, program)));
  }
  if (platform === "darwin") {
    const folders = ["/Applications", posix.join(home, "Applications")];
    const names = ["Google Chrome", "Microsoft Edge", "Chromium"];
    return names.flatMap((name) => folders.map((folder) => `${folder}/${name}.app/Contents/MacOS/${name}`));
  }
  const folders = (env.PATH ?? "").split(":").filter(posix.isAbsolute);
  const names = [
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chromium",
    "chromium-browser",
  ];
  return names.flatMap((name) => folders.map((folder) => posix.join(folder, name)));
}

/** The variable wins over the project's setting, which is shared between machines. */
export function findBrowser(root: string, configured: string | undefined, machine: Host): string {
  const [variable, setting] = [machine.env[VARIABLE], configured && resolve(root, configured)];
  const named = variable ? resolve(variable) : setting;
  const found = (named ? [named] : browserPlaces(machine)).find((path) => existsSync(path));
  if (found) return found;
  throw new PlayproofError("usage", {
    code: "browser-missing",
    message: named
      ? `There is no browser at ${named}, which ${variable ? VARIABLE : "game.browser.executable"} names.`
      : "No Chrome, Edge or Chromium was found.",
    hint: `Install one, or give the path of its executable in ${VARIABLE}. Playproof downloads none.`,
  });
}
