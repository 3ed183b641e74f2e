import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { makeFolder } from "../support/project.js";
import { launchChromium, noChromium } from "./chromium.js";

const whySkipped = !process.env.CI && noChromium;

/** One tab for a whole file, since each costs a process. A test fails if its page complains or fetches anything. */
export function useChromium() {
  const folder = makeFolder();
  const complaints = [];
  let browser;
  let page;
  let pages = 0;

  beforeAll(async () => {
    if (whySkipped) return;
    browser = await launchChromium();
    page = await browser.newPage({ offline: true });
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  });
  beforeEach(({ skip }) => skip(Boolean(whySkipped), whySkipped));
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  return {
    complaints,
    /** From a file that is alone in its folder but for earlier pages. */
    async open(html, { width = 1100, colorScheme = "light" } = {}) {
      const file = join(folder, `${++pages}.html`);
      writeFileSync(file, html);
      await page.setViewportSize({ width, height: 600 });
      await page.emulateMedia({ colorScheme });
      await page.goto(pathToFileURL(file).href);
      return page;
    },
  };
}

/** As it is rendered, with each run of white space as one space. */
export async function textsOf(page, selector) {
  return (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

/** The red, green and blue of a computed colour, for each element. */
export function coloursOf(page, selector, property) {
  const read = (elements, name) =>
    elements.map((each) =>
      getComputedStyle(each)
        [name].match(/[\d.]+/g)
        .map(Number),
    );
  return page.locator(selector).evaluateAll(read, property);
}
