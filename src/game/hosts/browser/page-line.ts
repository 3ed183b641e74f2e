import type { Listener } from "../../../bridge/logs.js";
import { type PageMessage, TO_PAGE, TO_PLAYPROOF } from "../../../bridge/page-link.js";
import { orUndefined } from "../../../shared/or-undefined.js";
import { type Browser, ScriptError } from "./browser.js";

/** What DevTools says of a call into a page that is gone. It has no code for that. */
const LEFT = /target navigated|Execution context was destroyed|Cannot find .*context/i;

/** The page was left or reloaded before it had answered. */
export class PageLeft extends Error {}

/** The line to the bridge in a page. It follows the page through a reload. */
export class PageLine {
  /** As last heard. */
  frame = 0;
  frameAt = performance.now();
  hasLoaded = false;
  /** Resolves to the bridge's version once the present page has exposed something. */
  exposed!: Promise<number>;
  private onExposed?: (version: number) => void;

  /** @param onLeft A page that had exposed something is gone. */
  constructor(
    private readonly browser: Browser,
    private readonly note: Listener,
    private readonly onLeft: () => void,
  ) {
    this.expectPage();
  }

  get hasExposed(): boolean {
    return this.onExposed === undefined;
  }

  async open(): Promise<void> {
    const { cdp } = this.browser;
    cdp.on(
      "Runtime.bindingCalled",
      ({ name, payload }) => name === TO_PLAYPROOF && orUndefined(() => this.hear(JSON.parse(payload))),
    );
    cdp.on("Runtime.executionContextsCleared", () => this.leave());
    await cdp.send("Runtime.addBinding", { name: TO_PLAYPROOF });
  }

  /** Resolves to the result as JSON. */
  request(method: string, params: unknown = {}): Promise<string> {
    // As an object literal, a key named __proto__ would not be one.
    const json = JSON.stringify(JSON.stringify(params));
    return this.inPage(() => this.browser.evaluate(`${TO_PAGE}.request("${method}", JSON.parse(${json}))`));
  }

  async inPage<Result>(work: () => Promise<Result>): Promise<Result> {
    const page = this.exposed;
    await page;
    return work().catch((error: unknown) => {
      const isGone = error instanceof ScriptError ? error.message.includes(TO_PAGE) : LEFT.test(String(error));
      if (!isGone) throw error;
      // The call may fail before the browser tells of the new page.
      if (this.exposed === page) this.leave();
      throw new PageLeft();
    });
  }

  private leave(): void {
    if (!this.hasExposed) return;
    this.hasLoaded = false;
    this.expectPage();
    this.onLeft();
  }

  private expectPage(): void {
    this.exposed = new Promise((resolve) => {
      this.onExposed = resolve;
    });
  }

  private hear(message: PageMessage): void {
    if (message.frame !== this.frame) [this.frame, this.frameAt] = [message.frame, performance.now()];
    switch (message.kind) {
      case "loaded":
        this.hasLoaded = true;
        break;
      case "exposed":
        this.onExposed?.(message.version);
        this.onExposed = undefined;
        break;
      case "note":
        this.note(message.type, message.message, message.stackTrace);
        break;
      case "script":
        // If the page is gone, so is the call that waited for this.
        this.runInConsole(message.id, message.script).catch(() => {});
    }
  }

  private async runInConsole(id: number, expression: string): Promise<void> {
    const { exceptionDetails } = await this.browser.cdp.send("Runtime.evaluate", {
      expression,
      replMode: true,
      silent: true,
    });
    const error = exceptionDetails && (exceptionDetails.exception?.description ?? exceptionDetails.text);
    await this.browser.evaluate(`${TO_PAGE}.onScriptEnded(${id}, ${JSON.stringify(error)})`);
  }
}
