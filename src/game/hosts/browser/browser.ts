import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type BrowserContext, type CDPSession, chromium, type Page } from "playwright-core";
import type { Pref } from "../../../protocol/game.js";
import { messageOf } from "../../../shared/failure.js";
import { orUndefined } from "../../../shared/or-undefined.js";
import { PlayproofError } from "../../../shared/problem.js";
import { stopTree } from "../../../shared/process/process-tree.js";
import { within } from "../../../shared/within.js";
import { clip } from "../../../shared/wording.js";
import type { BrowserConfig } from "../../config.js";
import type { Site } from "./dev-server.js";
import { restoreScript, storageScript } from "./storage.js";

/** An empty page of the game's origin, which no server is asked for. */
const BLANK_PATH = "/__playproof_blank";
/** localStorage at the last orderly close. A busy Chromium may exit before it has written a large one. */
const LAST_STORAGE = "Playproof last storage.json";
const REAP_MS = 2000;

export interface BrowserOrder extends Pick<BrowserConfig, "headed" | "viewport"> {
  executable: string;
  profile: string;
  site: Site;
  timeoutMs: number;
}

/** One run of a browser on a profile, with one page. It ends by itself when this process does, since its pipe closes. */
export class Browser {
  private isClosed = false;

  private constructor(
    private readonly context: BrowserContext,
    readonly page: Page,
    /** Our own line to the page. Playwright's takes twice as long for each call. */
    readonly cdp: CDPSession,
    private readonly site: Site,
    private readonly profile: string,
    private readonly process: { id: number; marker: string },
  ) {
    context.on("close", () => {
      this.isClosed = true;
    });
  }

  static async open({ executable, profile, site, headed, viewport, timeoutMs }: BrowserOrder): Promise<Browser> {
    const id = randomUUID();
    let context: BrowserContext | undefined;
    try {
      context = await chromium.launchPersistentContext(profile, {
        executablePath: executable,
        headless: !headed,
        viewport,
        // A window with no tabs or toolbar starts in a third of the time.
        args: ["--app=data:,", ...(site.hostRule ? [`--host-resolver-rules=${site.hostRule}`] : [])],
        env: { ...process.env, PLAYPROOF_BROWSER_RUN: id, BREAKPAD_DUMP_LOCATION: join(profile, "Crash Reports") },
        // One would answer with yesterday's game from its cache.
        serviceWorkers: "block",
        timeout: timeoutMs,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
      const page = context.pages()[0] ?? (await context.waitForEvent("page"));
      const [cdp, ofBrowser] = await Promise.all([
        context.newCDPSession(page),
        context.browser()?.newBrowserCDPSession(),
      ]);
      const processes = (await ofBrowser?.send("SystemInfo.getProcessInfo"))?.processInfo;
      const main = processes?.find(({ type }) => type === "browser");
      if (!main) throw new Error("It does not name its process.");
      return new Browser(context, page, cdp, site, profile, { id: main.id, marker: `PLAYPROOF_BROWSER_RUN=${id}` });
    } catch (error) {
      await context?.close().catch(() => {});
      throw new PlayproofError("broken", {
        code: "browser-start",
        message: `${executable} did not start. ${causeOf(error)}`,
        hint: "It must be Chrome, Edge or Chromium. A headed one needs a display.",
      });
    }
  }

  /** Resolves to the value of a script in the page, once that has settled. */
  async evaluate<Value>(expression: string): Promise<Value> {
    const { result, exceptionDetails } = await this.cdp.send("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails)
      throw new ScriptError(exceptionDetails.exception?.description?.split("\n")[0] ?? exceptionDetails.text);
    return result.value;
  }

  /** Sets these keys, and gives all that the page's origin has stored. */
  prefs(changes: Pref[], isInUse: boolean): Promise<Pref[]> {
    return this.evaluate(storageScript(changes, isInUse));
  }

  /** Leaves the present page, as closing its tab would, for one that can reach the same storage. */
  async showBlank(): Promise<void> {
    const blank = new URL(BLANK_PATH, this.site.url).href;
    const isBlank = (url: URL) => url.href === blank;
    await this.page.route(isBlank, (route) =>
      route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
    );
    await this.page.goto(blank, { timeout: 0 });
    // While a route exists, every request takes a round trip through Playwright.
    await this.page.unroute(isBlank);
  }

  /** Sets these keys on the blank page, and closes in good order. Resolves to all that is stored. */
  async close(changes: Pref[]): Promise<Pref[]> {
    const entries = await this.prefs(changes, false);
    writeFileSync(join(this.profile, LAST_STORAGE), JSON.stringify(entries.filter(({ type }) => type === "string")));
    await this.context.close();
    return entries;
  }

  /** Sets these keys before a game runs. */
  async prepare(changes: Pref[]): Promise<void> {
    const path = join(this.profile, LAST_STORAGE);
    const last: Pref[] | undefined = orUndefined(() => JSON.parse(readFileSync(path, "utf8")));
    if (!last && changes.length === 0) return;
    await this.showBlank();
    if (last) await this.evaluate(restoreScript(last));
    if (changes.length > 0) await this.prefs(changes, false);
    rmSync(path, { force: true });
  }

  async kill(): Promise<void> {
    const { id, marker } = this.process;
    await stopTree(id, { graceMs: 0, hasExited: () => this.isClosed, marker });
    // Playwright then removes its own temporary folder.
    await within(this.context.close(), REAP_MS).catch(() => {});
  }
}

/** The page ran the script, which threw. */
export class ScriptError extends Error {}

/** Playwright's first line, and what the browser printed. */
export function causeOf(error: unknown): string {
  const [first = "", ...log] = stripVTControlCharacters(messageOf(error)).split("\n");
  const printed = new Set(log.flatMap((line) => /\[err\] (.+)/.exec(line)?.[1] ?? []));
  return [first.replace(/^\w+\.\w+: /, ""), ...[...printed].slice(-5)].map((line) => clip(line, 240)).join("\n  ");
}
