import { format } from "node:util";
import { type Listener, logTypeOf } from "../../../bridge/logs.js";
import { gameFrames } from "../../../bridge/verdict.js";
import type { Browser } from "./browser.js";

/** What DevTools tells of a value. */
interface Remote {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

interface Trace {
  callFrames: { functionName: string; url: string; lineNumber: number; columnNumber: number }[];
}

/** The browser asks for it by itself. */
const ICON = "/favicon.ico";
const SILENT_METHODS = ["clear", "endGroup"];

/**
 * Hears the page's logs from the browser itself. So nothing is missed before the bridge has loaded, or when the game
 * replaces `console`, and a file that fails to load counts too.
 */
export async function hearLogs({ cdp, page }: Browser, add: Listener): Promise<void> {
  cdp.on("Runtime.consoleAPICalled", ({ type, args, stackTrace }) => {
    if (SILENT_METHODS.includes(type)) return;
    const kind = type === "warning" ? "Warning" : logTypeOf(type);
    const error = args.find(({ subtype }) => subtype === "error");
    const frames =
      kind === "Log" || kind === "Warning" ? undefined : (error && framesIn(error)) || framesOf(stackTrace);
    add(kind, format(...args.map(shown)), frames);
  });
  cdp.on("Runtime.exceptionThrown", ({ exceptionDetails: { exception, text, stackTrace, url, lineNumber } }) => {
    const frames =
      (exception && framesIn(exception)) || framesOf(stackTrace) || (url && `    at ${url}:${lineNumber + 1}`);
    add("Exception", exception ? String(shown(exception)) : text, frames);
  });
  cdp.on("Log.entryAdded", ({ entry: { level, text, url, source } }) => {
    if (url?.endsWith(ICON) || level === "verbose") return;
    const type = level === "error" ? "Error" : level === "warning" ? "Warning" : "Log";
    add(type, source === "network" && url ? `${text}: ${url}` : text);
  });
  // A dev server answers for a missing file with the page itself, so that nothing fails.
  page.on("response", (response) => {
    const isFile = /\.(?!html?$|php$)\w+$/i.test(new URL(response.url()).pathname);
    const isPage = response.ok() && response.headers()["content-type"]?.startsWith("text/html");
    if (isFile && isPage && !response.request().isNavigationRequest() && !response.url().endsWith(ICON))
      add("Error", `Failed to load resource: the server answered with a page, so it is missing: ${response.url()}`);
  });
  // An open dialog would stop the page.
  page.on("dialog", (dialog) => {
    add("Log", `Playproof accepted a dialog (${dialog.type()}): ${dialog.message()}`);
    dialog.accept(dialog.defaultValue()).catch(() => {});
  });
  await Promise.all([cdp.send("Runtime.enable"), cdp.send("Log.enable")]);
}

function shown({ type, subtype, value, description, preview }: Remote): unknown {
  if (subtype === "error") return description?.split(/\n\s+at /, 1)[0];
  if (type !== "object" || !preview) return value === undefined ? description : value;
  const { properties } = preview;
  if (subtype === "array") return `[${properties.map((each) => each.value).join(", ")}]`;
  return `${description === "Object" ? "" : `${description} `}{${properties.map(({ name, value }) => `${name}: ${value}`).join(", ")}}`;
}

function framesIn({ description = "" }: Remote): string {
  return gameFrames(description);
}

function framesOf(trace: Trace | undefined): string {
  const lines = trace?.callFrames.map(
    ({ functionName, url, lineNumber, columnNumber }) =>
      `    at ${functionName || "<anonymous>"} (${url}:${lineNumber + 1}:${columnNumber + 1})`,
  );
  return gameFrames(lines?.join("\n") ?? "");
}
