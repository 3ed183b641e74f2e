// Times the page of a run of 20,000 tests in Chromium: each action up to the frame after the one that shows it.
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderTestHtml } from "../dist/node/report/html/test.js";
import { launchChromium } from "../tests/html/chromium.js";
import { manyTests } from "../tests/html/reports.js";

const [TESTS, ROUNDS] = [20_000, 9];
const actions = [
  ["first search", "[type=search]", "voyage"],
  ["later search", "[type=search]", "fleet 7"],
  ["clear the search", "[type=search]", ""],
  ["filter by status", "[aria-label=Status] .good input"],
  ["next page", "[data-turn=Next]"],
];

/** Runs in the page. With no action, it is the time since the navigation began. */
async function timeInPage([selector, text]) {
  const began = selector ? performance.now() : 0;
  const control = selector && document.querySelector(selector);
  if (text === undefined) control?.click();
  else Object.assign(control, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return performance.now() - began;
}

const times = new Map();
const note = (name, ms) => times.set(name, [...(times.get(name) ?? []), ms]);
const report = manyTests(TESTS);
const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "playproof-bench-"));
try {
  const file = join(folder, "report.html");
  const page = await browser.newPage();
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    writeFileSync(file, renderTestHtml(report));
    note("write the file", performance.now() - began);
    await page.goto(pathToFileURL(file).href);
    note("open it", await page.evaluate(timeInPage, []));
    for (const [name, ...action] of actions) note(name, await page.evaluate(timeInPage, action));
  }
  console.log(`${TESTS} tests, ${(statSync(file).size / 1e6).toFixed(1)} MB, Chromium ${browser.version()}`);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
for (const [name, own] of times) {
  own.sort((a, b) => a - b);
  console.log(`${name.padEnd(18)} median ${own[ROUNDS >> 1].toFixed(0)} ms, slowest ${own.at(-1).toFixed(0)} ms`);
}
