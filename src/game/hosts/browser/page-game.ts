import { LAST_WORDS, type Note } from "../../../bridge/page-link.js";
import { publish, readLaunch } from "../../../bridge-server/folder.js";
import { LogBook } from "../../../bridge-server/log-book.js";
import { BridgeServer, type Handlers } from "../../../bridge-server/server.js";
import type { Answer, Log } from "../../../protocol/game.js";
import { PENDING, within } from "../../../shared/within.js";
import type { Launched } from "../host.js";
import { type Browser, causeOf } from "./browser.js";
import type { Site } from "./dev-server.js";
import { diagnosePage } from "./page-diagnosis.js";
import { PageInput } from "./page-input.js";
import { PageLeft, PageLine } from "./page-line.js";
import { hearLogs } from "./page-logs.js";

const DYING_MS = 3000;
const ERRORS_SHOWN = 5;
const ERROR_TYPES: Log["type"][] = ["Assert", "Error", "Exception"];

/** One life of a game in a browser. It serves the protocol for the page, which cannot listen. */
export class PageGame implements Launched {
  readonly startHint = 'The page must call expose from "playproof/bridge", in a development build.';
  private readonly book: LogBook;
  private readonly line: PageLine;
  private readonly ended: Promise<string>;
  private onEnded!: (sentence: string) => void;
  private server?: BridgeServer;
  private isOver = false;
  private isQuitting = false;

  constructor(
    private readonly folder: string,
    private readonly browser: Browser,
    private readonly site: Site,
  ) {
    this.book = new LogBook(folder, () => this.line.frame);
    this.line = new PageLine(browser, this.book.add.bind(this.book), () => {
      if (this.isQuitting || this.isOver) return;
      // The state is lost, which a check could take for the effect of its last step.
      this.book.add("Error", "The page was reloaded or left, so its game starts anew.");
      this.watcher()();
    });
    this.ended = new Promise((resolve) => {
      this.onEnded = resolve;
    });
    browser.page.on("crash", () => this.end("The page's process crashed or was killed."));
    browser.page.on("close", () => this.isQuitting || this.end("The browser was closed or killed."));
    this.start().catch((error: unknown) => this.end(site.ending() ?? `${site.url} did not open: ${causeOf(error)}`));
  }

  async ending(waitMs: number): Promise<string | undefined> {
    const ending = await within(this.ended, waitMs);
    return ending === PENDING ? undefined : ending;
  }

  /** A page starts no process. */
  async hasSurvivors(): Promise<boolean> {
    return false;
  }

  async kill(): Promise<void> {
    this.end("It was killed.");
    await this.browser.kill();
  }

  private end(sentence: string): void {
    this.isOver = true;
    this.onEnded(sentence);
    this.server?.close();
  }

  private async start(): Promise<void> {
    const { browser, line, book } = this;
    const { prefs } = readLaunch(this.folder);
    await browser.prepare(prefs);
    await Promise.all([hearLogs(browser, book.add.bind(book)), line.open()]);
    const watch = this.watcher();
    const response = await browser.page.goto(this.site.url, { waitUntil: "commit", timeout: 0 });
    if (response && !response.ok())
      throw new Error(`The server answered ${response.status()} ${response.statusText()}.`);
    watch();
    const version = await line.exposed;
    if (!this.isOver) this.server = new BridgeServer(this.folder, version, this.handlers(), () => this.quit());
  }

  /** Gives what begins to watch the page that is about to load. */
  private watcher(): () => void {
    const after = this.book.total;
    const errors = () => this.book.read({ after, limit: ERRORS_SHOWN, types: ERROR_TYPES }).entries;
    return () =>
      void diagnosePage(this.browser, this.line, this.site, errors).then(
        (finding) => finding && !this.isQuitting && this.end(finding),
        // The browser is gone, which its own event tells.
        () => {},
      );
  }

  private handlers(): Handlers {
    const { browser, line } = this;
    const input = new PageInput(browser, line);
    const answering =
      <Params>(work: (params: Params) => Promise<Answer | string>) =>
      (params: Params) =>
        this.unlessEnded(work(params)).catch((error: unknown): Answer => {
          if (!(error instanceof PageLeft)) throw error;
          return {
            outcome: "failed",
            reason: "The page was reloaded or left before it had answered.",
            frame: line.frame,
          };
        });
    const relayed = (method: string) => answering((params: unknown) => line.request(method, params));
    return {
      describe: () => this.unlessEnded(line.request("describe")),
      boot: relayed("boot"),
      command: relayed("command"),
      state: relayed("state"),
      wait: relayed("wait"),
      step: relayed("step"),
      resume: relayed("resume"),
      click: answering((params) => input.click(params)),
      press: answering((params) => input.press(params)),
      screenshot: answering((params) => input.screenshot(params)),
      status: () => ({ frame: line.frame, sinceFrameMs: performance.now() - line.frameAt }),
      logs: (params) => this.book.read(params),
      prefs: async ({ entries }) => ({
        entries: await this.unlessEnded(line.inPage(() => browser.prefs(entries, true))),
      }),
      quit: () => {
        void this.quit();
        return {};
      },
    };
  }

  /** A dying browser fails its calls a moment before it is known to be gone, and that is the cause to give. */
  private unlessEnded<Result>(call: Promise<Result>): Promise<Result> {
    return call.catch(async (error: unknown) => {
      if (/closed|crashed/i.test(String(error))) await within(this.ended, DYING_MS);
      throw error;
    });
  }

  private async quit(): Promise<void> {
    if (this.isQuitting) return;
    this.isQuitting = true;
    try {
      await this.browser.showBlank();
      const lastWords = await this.browser.evaluate<Note[]>(`JSON.parse(sessionStorage.${LAST_WORDS} ?? "[]")`);
      for (const { type, message, stackTrace } of lastWords) this.book.add(type, message, stackTrace);
      publish(this.folder, "prefs.json", { entries: await this.browser.close([]) });
      this.end("It quit.");
    } catch (error) {
      this.end(causeOf(error));
    }
  }
}
