import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { smokeFormats } from "../../dist/node/operations/smoke-formats.js";
import { renderAuditHtml } from "../../dist/node/report/html/audit.js";
import { renderTestHtml } from "../../dist/node/report/html/test.js";
import { makeLab } from "../game/lab.js";
import { playproof } from "../support/cli.js";
import { compileAhead, inspectAhead } from "../support/compile-ahead.js";
import { makeFolder, makeProject } from "../support/project.js";
import { coloursOf, textsOf, useChromium } from "./browser.js";
import {
  auditReport,
  failure,
  finding,
  fullAudit,
  manyTests,
  measures,
  smokeReport,
  testReport,
  testResult,
} from "./reports.js";

const { open, complaints } = useChromium();
const markup = "</script><b>";
const isGreen = ([red, green, blue]) => green > red + 40 && green > blue + 40;
const choose = (page, group, name) =>
  page.getByRole("radiogroup", { name: group }).getByRole("radio", { name }).check();

describe("test, through the CLI", () => {
  const source = `using NUnit.Framework;
public class LoanTests {
  [Test] public void Opens() { }
  [Test] public void Repays() {
    var debt = 1;
    Assert.AreEqual(0, debt);
  }
  [TestCase(1, TestName = "${markup}")] public void Named(int each) { Assert.Fail("<!--<script> &amp; \\u202e"); }
  [Test] public void Shows() { new UnityEngine.GUIContent(); }
  [Test, Ignore("not yet")] public void Waits() { }
}`;
  let html;

  beforeAll(async () => {
    const project = await compileAhead(makeProject({ "Assets/Editor/LoanTests.cs": source }));
    const file = join(project, "report.html");
    expect((await playproof(["test", "--headless", "--reporter", `html=${file}`, project])).exitCode).toBe(1);
    html = readFileSync(file, "utf8");
  });

  test("gives the verdict, and shows a failure in its source", async () => {
    const page = await open(html);
    expect(await textsOf(page, "h1, .summary")).toEqual([
      "Failed",
      "2 of 5 tests failed. 1 needs the Editor, and did not run.",
    ]);
    expect(await textsOf(page, ".badge")).toEqual(["Failed", "Failed", "Needs Editor", "Skipped", "Passed"]);
    const row = page.locator(".row", { hasText: "LoanTests.Repays" });
    expect(await textsOf(row, ".message .text")).toEqual(["Expected: 0 But was: 1"]);
    expect(await textsOf(row, "figcaption, mark")).toEqual([
      "Assets/Editor/LoanTests.cs:6",
      "6 Assert.AreEqual(0, debt);",
    ]);
    expect(await textsOf(row, ".line")).toContain("5 var debt = 1;");
    expect(await textsOf(page, "#held-back tbody tr")).toEqual([
      expect.stringMatching(/^UnityEngine\.GUIContent\S* 1 Assets\/Editor\/LoanTests\.cs:9$/),
    ]);
  });

  test(`shows a test named ${markup} as text, as written and after a search`, async () => {
    const page = await open(html);
    expect(await textsOf(page, ".title")).toContain(`LoanTests.${markup}`);
    expect(await page.locator("b").count()).toBe(0);
    await page.getByRole("searchbox").fill(markup);
    expect(await textsOf(page, ".title, .message .text")).toEqual([
      `LoanTests.${markup}`,
      "<!--<script> &amp; \\u202e",
    ]);
    expect(await page.locator("b").count()).toBe(0);
  });

  test("works by keyboard alone", async () => {
    const page = await open(html);
    await page.keyboard.press("/");
    await page.keyboard.type("loan");
    // To Needs Editor, past the other filter, and into the first row.
    for (const key of ["Enter", "Tab", "ArrowRight", "ArrowRight", "Tab", "Tab", "Enter"])
      await page.keyboard.press(key);
    expect(await textsOf(page, "[role=status], [open] .title")).toEqual(["LoanTests.Shows", "1 of 5 tests"]);
  });

  test("follows the system's theme until its button is pressed", async () => {
    const page = await open(html, { colorScheme: "dark" });
    const brightness = async (property) => (await coloursOf(page, "body", property))[0][1];
    expect(await brightness("color")).toBeGreaterThan((await brightness("backgroundColor")) + 150);
    await page.getByRole("button", { name: "Light theme" }).click();
    expect(await brightness("backgroundColor")).toBeGreaterThan((await brightness("color")) + 150);
  });

  test("has a policy under which the browser fetches nothing", async () => {
    const page = await open(html);
    const directive = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          fetch(location.href).catch(() => {});
        }),
    );
    expect(directive).toBe("connect-src");
    await expect.poll(() => complaints.join()).toContain("default-src 'none'");
    await page.goto("about:blank");
    complaints.length = 0;
  });
});

test("20,000 tests are searched, filtered and paged in a document of bounded size", async () => {
  const page = await open(renderTestHtml(manyTests(20_000)));
  const expectShown = async (status) => {
    expect(await textsOf(page, "[role=status]")).toEqual([status]);
    expect(await page.evaluate(() => document.querySelectorAll("*").length)).toBeLessThan(8000);
  };
  await expectShown("All 20,000 tests, showing 1–100");
  await page.locator("[data-turn=Last]").click();
  await expectShown("All 20,000 tests, showing 19,901–20,000");
  expect((await textsOf(page, ".title")).at(-1)).toBe("Harbour.Tests.TheLastOne");
  await page.locator("[type=search]").fill("lastone HARBOUR");
  await expectShown("1 of 20,000 tests");
  await choose(page, "Ran in", "Headless");
  expect(await textsOf(page, ".rows")).toEqual(["No tests match."]);
  await page.locator("[type=search]").fill("");
  await expectShown("17,199 of 20,000 tests, showing 1–100");
  await choose(page, "Status", "Failed");
  await expectShown("200 of 20,000 tests, showing 1–100");
  await page.locator("select").selectOption("Harbour.Crew.Tests");
  await expectShown("100 of 20,000 tests");
  expect(await textsOf(page, "[aria-label=Status] .count")).toEqual(["2,200", "100", "0", "2,100"]);
});

describe("the verdict is green only for a whole pass", () => {
  const passed = testResult("Opens");
  const waiting = testResult("Shows", "needs-editor");
  const problems = [{ code: "CS0103", message: "No such name.", file: "Assets/Loan.cs", line: 8, source: "x++;" }];
  const ofTests = (outcome, tests) => renderTestHtml(testReport(outcome, tests, { problems }));
  const rules = [{ name: "mutable-static", finds: "Static state." }];

  test.for([
    ["test", "Passed", () => renderTestHtml(testReport("passed", [passed]))],
    ["smoke", "Passed", () => smokeFormats.html(smokeReport("passed"))],
    ["audit", "Passed", () => renderAuditHtml(auditReport("passed", { rules }))],
    ["test", "Passed in part", () => renderTestHtml(testReport("passed", [passed, waiting]))],
    ["audit", "Passed with warnings", () => renderAuditHtml(auditReport("passed", { findings: [finding(1)] }))],
  ])("%s: %s", async ([, headline, render]) => {
    const page = await open(render());
    expect(await textsOf(page, "h1")).toEqual([headline]);
    expect((await coloursOf(page, "h1", "color")).map(isGreen)).toEqual([headline === "Passed"]);
  });

  test.for([
    ["a compile error", () => ofTests("compile-error", []), "8 x++;"],
    ["no tests", () => ofTests("no-tests", []), "nothing is proved"],
    ["a missing Editor", () => ofTests("incomplete", [passed, waiting]), "1 needs the Editor"],
    ["a run that broke after its tests passed", () => ofTests("broken", [passed]), "it is no pass"],
    ["a run that is worse than its baseline", () => ofTests("failed", [passed]), "A problem below fails the run"],
    ["an unfinished check", () => smokeFormats.html(smokeReport("incomplete", { proved: ["Saved."] })), "no pass"],
    ["an unfinished audit", () => renderAuditHtml(auditReport("compile-error", { problems, measures })), "no pass"],
  ])("nothing in it is green for %s", async ([, render, explanation]) => {
    const page = await open(render());
    expect(await page.title()).not.toContain("Passed");
    expect((await textsOf(page, "main"))[0]).toContain(explanation);
    const colours = [
      ...(await coloursOf(page, ".verdict *", "color")),
      ...(await coloursOf(page, ".verdict rect", "fill")),
    ];
    expect(colours.filter(isGreen)).toEqual([]);
  });
});

describe("smoke, through the CLI", () => {
  const smoke = async (check, bug, ...flags) => playproof(["smoke", check, ...flags, await makeLab({ bug })]);
  const pictureWidths = (page) => page.locator("img").evaluateAll((all) => all.map((image) => image.naturalWidth));

  test("a failure has its differences, its screenshot and its timeline, beside the other reports", async () => {
    const [html, json] = ["html", "json"].map((name) => join(makeFolder(), name));
    const run = await smoke("save-load", "unsaved-field", "--reporter", `html=${html}`, "--reporter", `json=${json}`);
    expect(run).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("Failed: save-load") });
    const { timeline, differences } = JSON.parse(readFileSync(json, "utf8"));
    const page = await open(readFileSync(html, "utf8"));
    expect(await textsOf(page, "#differences td")).toEqual(["mood", differences[0].expected, "0"]);
    expect(await pictureWidths(page)).toEqual([1]);
    expect(await page.locator(".lanes rect").count()).toBe(timeline.length);
    await page.getByRole("combobox", { name: "Call" }).selectOption("cmd");
    expect((await textsOf(page, "#timeline .title")).slice(-4)).toEqual([
      "cmd buy",
      "cmd buy",
      "cmd save until save_finished",
      "cmd load",
    ]);
  });

  test("a pass of wiring has the screen that it ended on", async () => {
    const { stdout, exitCode } = await smoke("wiring", "none", "--reporter", "html");
    const page = await open(stdout);
    expect([exitCode, await textsOf(page, "h1"), await pictureWidths(page)]).toEqual([0, ["Passed"], [1]]);
  });

  test("a bad command line has a page too", async () => {
    const { stdout, stderr, exitCode } = await playproof(["smoke", "wiring", "--reporter", "html", "--fast"]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--fast")]);
    expect(await textsOf(await open(stdout), "#problems .title")).toEqual([expect.stringContaining("--fast")]);
  });
});

test("a smoke page shows a replay, and says what it lacks", async () => {
  const timeline = [{ atMs: 9, elapsedMs: 4, call: `cmd ${markup}`, status: "failed", failReason: "No gold." }];
  const screenshots = [{ view: "scene", file: join(makeFolder(), "gone.png") }];
  const more = { timeline, timelineDropped: 1000, screenshots, replay: ["buy", markup] };
  const page = await open(smokeFormats.html(smokeReport("failed", more)));
  expect(await textsOf(page, "#replay li")).toEqual(["buy", markup]);
  expect(await textsOf(page, "#timeline .heading")).toEqual([`cmd ${markup} No gold.`]);
  expect((await textsOf(page, "main"))[0]).toMatch(/scene view could not be read.*first 1,000 calls were not kept/);
});

describe("audit", () => {
  const html = renderAuditHtml(fullAudit(60));

  test("filters findings, and sets apart those in the baseline and the suppressed", async () => {
    const page = await open(html);
    expect(await textsOf(page, "#findings .chip")).toEqual([
      "All 61",
      "Error 14",
      "Warning 30",
      "Note 15",
      "In baseline 1",
      "Suppressed 1",
    ]);
    await choose(page, "Severity", "Error");
    await page.getByRole("combobox", { name: "Rule" }).selectOption("mutable-static");
    await page.getByRole("searchbox").fill("system4.");
    expect(await textsOf(page, "#findings .body")).toEqual([
      expect.stringMatching(/^Assets\/Scripts\/Crew\/CrewSystem4\.cs:24 24 elapsed .* Hint Pass the length of a tick/),
    ]);
    await page.reload();
    await choose(page, "Severity", "Suppressed");
    await page.locator("#findings summary.head").click();
    expect((await textsOf(page, "#findings .body"))[0]).toContain("Suppressed because Only the menu's clock.");
  });

  test("is written by the CLI", async () => {
    const project = makeProject({
      "Assets/Sim/Clock.cs": `class Clock { object Now => System.DateTime.Now + "${markup}"; }`,
    });
    await inspectAhead(project);
    const page = await open((await playproof(["audit", "--static", "--reporter", "html", project])).stdout);
    await page.getByText("which reads the wall clock").click();
    expect(await page.locator("body").innerText()).toContain(`System.DateTime.Now + "${markup}"`);
  });

  test("shows the measures, the unlock list and the remarks", async () => {
    const page = await open(html);
    expect((await textsOf(page, ".figures li"))[0]).toBe("74% of Edit Mode tests run headless");
    await page.getByText("2 more places").click();
    const places = await textsOf(page, ".unlock > li");
    expect(places[0]).toMatch(
      /^96 tests EconomyConfig\.Load reaches \S+CreateInstance Keep the .*Config\.cs:14 14 var/,
    );
    expect(places[6]).toBe("3 tests [UnityTest] Make them plain tests if they wait for no frame.");
    expect(await textsOf(page, "#remarks li")).toContain("3 prefabs could not be read.");
  });

  test("maps each folder's own scripts, and marks the core", async () => {
    const page = await open(html);
    const titlesOf = (selector) => page.locator(`${selector} > title`).allTextContents();
    expect(await titlesOf(".tile.heat-3")).toEqual([
      "Assets/Scripts/Ui: 31 of 34 use the engine",
      "Assets/Scripts/Ui/Widgets: 22 of 22 use the engine",
      "Assets/Scripts: 4 of 4 use the engine",
    ]);
    expect(await titlesOf(".tile:has(.core)")).toEqual(Array(8).fill(expect.stringMatching(/\/Sim\/\w+ \(core\)/)));
  });

  test("draws the assemblies with their cycle, and traces the one that has the focus", async () => {
    const page = await open(html);
    expect(await page.locator(".vertex").count()).toBe(28);
    expect((await textsOf(page, ".cycles li")).sort()).toEqual(["Harbour.Combat", "Harbour.Crew", "Harbour.Fleet"]);
    await page.mouse.move(0, 0);
    await page.locator(".vertex", { hasText: "Harbour.Trade.View:" }).focus();
    const lit = await page.locator(".vertex.lit .name").allTextContents();
    expect(lit).toEqual(["Harbour.App", "Harbour.Trade.View", "Harbour.Trade", "Harbour.Core"]);
    expect(await textsOf(page, ".caption")).toEqual([
      "Harbour.Trade.View: game. References: Harbour.Trade, Harbour.Core. Referenced by: Harbour.App.",
    ]);
  });

  test("keeps every text of the project as text", async () => {
    const fixed = /^(outcome|severity|role|counted|startedAt)$/;
    const spoil = (key, value) => (typeof value === "string" && !fixed.test(key) ? `">${markup}${value}` : value);
    const page = await open(renderAuditHtml(JSON.parse(JSON.stringify(fullAudit(3)), spoil)));
    expect(await textsOf(page, ".project")).toEqual([`">${markup}Harbour`]);
    await page.getByRole("searchbox").fill(markup);
    expect([await page.locator("#findings .row").count(), await page.locator("b").count()]).toEqual([4, 0]);
  });
});

test("no page is wider than a phone, with everything unfolded", async () => {
  const long = "VeryLong".repeat(30);
  const pages = [
    renderTestHtml(testReport("failed", [testResult(long, "failed", { ...failure, message: long })])),
    smokeFormats.html(smokeReport("failed", { differences: [{ path: long, expected: long, actual: "0" }] })),
    renderAuditHtml(fullAudit(3)),
  ];
  for (const html of pages) {
    const page = await open(html, { width: 360 });
    const width = await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      return document.documentElement.scrollWidth;
    });
    expect(width).toBe(360);
  }
});
