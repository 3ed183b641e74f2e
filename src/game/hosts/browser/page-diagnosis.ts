import type { Log } from "../../../protocol/game.js";
import { within } from "../../../shared/within.js";
import { clip } from "../../../shared/wording.js";
import type { Browser } from "./browser.js";
import type { Site } from "./dev-server.js";
import type { PageLine } from "./page-line.js";

/** How long a page that has loaded all its files may take to expose something, if it has no bridge or has thrown. */
const QUIET_MS = 3000;
const POLL_MS = 100;

/**
 * Resolves to why the present page will never expose a game, or to undefined once it has or is closed. Without this,
 * such a page would be waited for until the time-out.
 * @param errors Those of that page.
 */
export async function diagnosePage(
  { page }: Browser,
  line: PageLine,
  site: Site,
  errors: () => Log[],
): Promise<string | undefined> {
  const { exposed } = line;
  const isWaiting = () => line.exposed === exposed && !line.hasExposed && !page.isClosed();
  const isHopeless = () => !line.hasLoaded || errors().some(({ type }) => type === "Exception");
  while (isWaiting()) {
    await page.waitForLoadState("networkidle", { timeout: 0 });
    const wasHopeless = isHopeless();
    await within(exposed, wasHopeless ? QUIET_MS : POLL_MS);
    if (wasHopeless && isHopeless()) break;
  }
  if (!isWaiting()) return undefined;
  const messages = [...new Set(errors().map(({ message }) => clip(message, 240)))];
  const finding = line.hasLoaded
    ? "The page threw before it called expose."
    : messages.length > 0
      ? "The page's scripts did not load."
      : `${page.url()} loaded, and the bridge was no part of it.`;
  // A bundler tells the page only that a module failed, and prints why.
  const printed = messages.some((message) => / status of 5\d\d/.test(message)) && site.output();
  return [finding, ...messages].join("\n  ") + (printed ? `\nThe dev server printed:${printed}` : "");
}
