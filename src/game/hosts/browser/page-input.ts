import type { Point } from "../../../bridge/screen.js";
import type { Answer, ParamsOf } from "../../../protocol/game.js";
import type { Browser } from "./browser.js";
import { PageLeft, type PageLine } from "./page-line.js";

/** A player's hands and eyes. The browser makes the events, so the page cannot tell them from a person's. */
export class PageInput {
  constructor(
    private readonly browser: Browser,
    private readonly line: PageLine,
  ) {}

  async click(params: ParamsOf<"click">): Promise<Answer> {
    const aim: Answer = JSON.parse(await this.line.request("aim", params));
    if (aim.outcome !== "ok") return aim;
    const { mouse } = this.browser.page;
    const { x, y } = aim.seen as Point;
    await mouse.move(x, y);
    await mouse.down();
    await this.settle();
    await mouse.up();
    return this.settle();
  }

  async press({ key, motion }: ParamsOf<"press">): Promise<Answer> {
    const { keyboard } = this.browser.page;
    await this.line.exposed;
    try {
      if (motion !== "up") await keyboard.down(key);
      if (motion === "tap") await this.settle();
      if (motion !== "down") await keyboard.up(key);
    } catch (error) {
      if (!/Unknown key/.test(String(error))) throw error;
      const reason = `There is no key "${key}". Name one as KeyboardEvent does, such as a, Space, Enter or ArrowLeft.`;
      return { outcome: "invalid", reason, frame: this.line.frame };
    }
    return this.settle();
  }

  async screenshot({ view }: ParamsOf<"screenshot">): Promise<Answer> {
    if (view === "scene") return { outcome: "failed", reason: "A browser has no Scene view.", frame: this.line.frame };
    const answer = await this.settle();
    const { data } = await this.browser.cdp.send("Page.captureScreenshot", { format: "png" });
    return { ...answer, image: data };
  }

  /** Lets frames pass, so that a game which polls sees each event. An event may well lead to another page. */
  private async settle(): Promise<Answer> {
    try {
      return JSON.parse(await this.line.request("settle"));
    } catch (error) {
      if (error instanceof PageLeft) return { outcome: "ok", frame: this.line.frame };
      throw error;
    }
  }
}
