import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { basename, dirname, join, win32 } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { renderGitHub } from "../../src/report/github.js";
import { renderJUnit } from "../../src/report/junit.js";
import { renderNUnit } from "../../src/report/nunit.js";
import { bin, playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder } from "../support/project.js";
import { makeGame } from "./game.js";
import { codesOf, diskFullAt, parseXml, preloading, reportOf } from "./reports.js";

const hostileSource = String.raw`using NUnit.Framework;
public class HostileTests {
  const string Text = "<a b=\"&amp;\">]]> 100%0A \u0000\u001b[2J \ud800 \uffff 🎲\n::error::forged\rend";
  [TestCase(1, TestName = "a<b>&\"]]>::,%\n\u0007"), Category("<&>")]
  public void Named(int each) { System.Console.Write(Text); Assert.Fail(Text); }
  [Test] public void Skips() { Assert.Ignore(Text); }
}`;
const hostileName = 'HostileTests.a<b>&"]]>::,%\n\\u0007';
/** What is not plain text is spelled out. The worker has already replaced the lone surrogate. */
const hostileText = '<a b="&amp;">]]> 100%0A \\u0000\\u001b[2J \ufffd \\uffff 🎲\n::error::forged\\u000dend';

let project;
let terminal;
let written;
let report;

beforeAll(async () => {
  project = await compileAhead(makeGame({ "Assets/Tests/Hostile.cs": hostileSource }));
  const folder = join(makeFolder(), "new=folder");
  const reporters = ["json", "junit", "nunit", "github"].flatMap((name) => [
    "--reporter",
    `${name}=${join(folder, name)}`,
  ]);
  const args = ["test", "--headless", "--mode", "all", ...reporters, project];
  terminal = (await playproof(args, { env: { GITHUB_WORKSPACE: dirname(project) } })).stdout;
  written = (name) => readFileSync(join(folder, name), "utf8");
  report = JSON.parse(written("json"));
});

const child = (element, tag) => element.children.find((each) => each.tag === tag);

test("JSON keeps a test's text", () => {
  expect(report.summary).toMatchObject({
    total: 17,
    passed: 8,
    failed: 3,
    skipped: 3,
    inconclusive: 1,
    needsEditor: 2,
  });
  expect(report.tests.find(({ method }) => method === "Named").message).toMatch(
    /^<a b="&amp;">]]> 100%0A \0.*🎲\n::error::forged\rend$/,
  );
});

describe("terminal", () => {
  test("shows each failure with its source line", () => {
    expect(terminal).toMatch(/FAIL Game\.Faults\.WrongTests\.Repays\n.*Expected: 0\n.*But was: +1\n/);
    expect(terminal).toContain("  at Assets/Tests/Faults.cs:5\n  5 | Assert.AreEqual(0, 1);");
  });

  test("names what holds tests back, and ends with the counts", () => {
    expect(terminal).toMatch(
      /2 tests need the Editor, held back by:.*1 {2}UnityEngine\.GUIContent\S* {2}Assets\/Tests\/Faults\.cs:16/s,
    );
    expect(terminal.split("\n").at(-2)).toBe(
      "Failed: 8 passed, 3 failed, 1 inconclusive, 3 skipped, 2 need the Editor (17 tests)",
    );
  });

  test("lets no test's text steer the terminal or the CI", () => {
    expect(terminal).not.toMatch(/(?!\n)\p{Cc}/u);
    expect(terminal).not.toMatch(/^\s*::/m);
    expect(terminal).toContain("  | ::error::forged");
  });

  test("redraws one line of progress on a screen, and wipes it before the report", async () => {
    const screen = preloading("Object.assign(process.stdout, { isTTY: true, hasColors: () => true })");
    const { stdout } = await playproof(["test", "--class", "GlobalTests", project], {
      ...screen,
      env: { TERM: "xterm" },
    });
    const frames = stdout.split("\r\x1b[2K");
    expect(frames.at(-1)).toContain("\x1b[32mPassed: 1 passed (1 test)");
    expect(frames.slice(0, -1).join("")).toMatch(/^[^\n]*\d s {2}\w[^\n]*$/);
  });
});

describe("JUnit", () => {
  test("has every test, with counts that add up in each suite", () => {
    const elements = parseXml(written("junit"));
    expect(elements[0]).toMatchObject({ tag: "testsuites", tests: "17", failures: "2", errors: "1", skipped: "6" });
    const cases = elements.filter(({ tag }) => tag === "testcase");
    expect(cases.map(({ classname, name }) => `${classname}.${name}`)).toEqual(
      report.tests.map(({ name, method }) => (method === "Named" ? hostileName : name)),
    );
    for (const suite of elements.filter(({ tag }) => tag === "testsuite")) {
      const members = cases.filter(({ parent }) => parent === suite);
      const having = (tag) => members.filter((each) => child(each, tag)).length;
      const counts = [suite.tests, suite.failures, suite.errors, suite.skipped].map(Number);
      expect(counts).toEqual([members.length, having("failure"), having("error"), having("skipped")]);
    }
    expect(
      child(
        cases.find(({ name }) => name === "Shows"),
        "skipped",
      ).message,
    ).toMatch(/^Needs the Unity Editor: .*GUIContent/);
  });

  test("keeps hostile text as text", () => {
    const [named, skips] = parseXml(written("junit")).filter(({ classname }) => classname === "HostileTests");
    expect(child(named, "failure").message).toBe(hostileText);
    expect(child(named, "system-out").text).toBe(hostileText);
    expect(child(skips, "skipped").message).toBe(hostileText);
  });
});

describe("NUnit 3", () => {
  test("has Unity's layout, with counts that add up in each suite", () => {
    const elements = parseXml(written("nunit"));
    expect(elements[0]).toMatchObject({ tag: "test-run", result: "Failed(Child)", total: "17", skipped: "5" });
    const casesIn = (element) => (element.tag === "test-case" ? [element] : element.children.flatMap(casesIn));
    for (const suite of elements.filter(({ total }) => total)) {
      const having = (result) => casesIn(suite).filter((each) => each.result === result).length;
      const counts = [suite.total, suite.passed, suite.failed, suite.skipped, suite.inconclusive].map(Number);
      expect(counts).toEqual([casesIn(suite).length, ...["Passed", "Failed", "Skipped", "Inconclusive"].map(having)]);
    }
    const ancestry = ({ type, name, parent }) => (type === "Assembly" ? [name] : [...ancestry(parent), name]);
    const named = (wanted) => elements.find(({ name }) => name === wanted);
    expect(ancestry(named("Accrues(2)"))).toEqual([
      "Game.Tests.dll",
      "Game",
      "Bank",
      "LoanTests",
      "Accrues",
      "Accrues(2)",
    ]);
    expect(named("Throws")).toMatchObject({ result: "Failed", label: "Error" });
    expect(named("Waits")).toMatchObject({ result: "Skipped", label: "Ignored", runstate: "Ignored" });
  });

  test("keeps hostile text as text", () => {
    const named = parseXml(written("nunit")).find(({ fullname }) => fullname === hostileName);
    expect(child(child(named, "failure"), "message").text).toBe(hostileText);
    expect(child(named, "output").text).toBe(hostileText);
    expect(child(named, "properties").children[0]).toMatchObject({ name: "Category", value: "<&>" });
  });
});

test.for(["junit", "nunit"])("%s shows a run that found no test as a failure", async (name) => {
  const { stdout } = await playproof(["test", "--class", "Nothing", "--reporter", name, project]);
  const fault = parseXml(stdout).findLast(({ tag }) => tag === "error" || tag === "message");
  expect(fault.text).toContain("No tests found");
});

test("any UTF-16 at all leaves the XML well formed and each annotation on one line", () => {
  const piece = fc.oneof(
    fc.constantFrom("]]>", "::", "\r", "\n", "\0", "\x85", "\ud800", "\udfff", "\ufffe", "🎲", "<", "&", '"'),
    fc.nat(0xffff).map((unit) => String.fromCharCode(unit)),
  );
  const property = fc.property(fc.string({ unit: piece, minLength: 1 }), (text) => {
    const fields = ["name", "className", "assembly", "file", "message", "stackTrace", "output"];
    const result = { ...report.tests[0], ...Object.fromEntries(fields.map((key) => [key, text])), status: "failed" };
    const hostile = { ...report, tests: [result], problems: [{ code: "CS0103", message: text, hint: text }] };
    const [junit, nunit, github] = [renderJUnit(hostile), renderNUnit(hostile), renderGitHub(hostile, project)];
    expect((junit + nunit + github).isWellFormed()).toBe(true);
    expect([parseXml(junit)[0].tests, parseXml(nunit)[0].total]).toEqual(["2", "2"]);
    expect(github).toMatch(/^(::error [^:\r\n]+::.*\n){3}$/);
  });
  fc.assert(property, { seed: 20_240_611, numRuns: 100 });
});

describe("GitHub", () => {
  function annotations(text) {
    return text
      .trimEnd()
      .split("\n")
      .map((line) => {
        const [, level, settings, message] = /^::(error|warning|notice) ([^:]*)::(.*)$/.exec(line);
        const pairs = settings.split(",").map((pair) => pair.split("=").map(decodeURIComponent));
        return { level, ...Object.fromEntries(pairs), message: decodeURIComponent(message) };
      });
  }

  test("has one annotation for each fault, placed from the checkout's root", () => {
    const all = annotations(written("github"));
    expect(all).toHaveLength(5);
    expect(all.find(({ title }) => title === hostileName).message).toBe(hostileText);
    expect(all.find(({ title }) => title.endsWith("Repays"))).toMatchObject({
      level: "error",
      file: `${basename(project)}/Assets/Tests/Faults.cs`,
      line: "5",
    });
  });

  test("uses forward slashes on Windows", () => {
    const text = renderGitHub({ ...report, project: { root: "D:\\a\\repo\\game" } }, "D:\\a\\repo", win32);
    expect(text).toContain("file=game/Assets/Tests/Faults.cs,");
  });
});

describe("a report that cannot be written", () => {
  const passing = (...reporters) => [
    "--class",
    "GlobalTests",
    ...reporters.flatMap((each) => ["--reporter", each]),
    project,
  ];

  test("is refused before the run if its path is unusable", async () => {
    const folder = makeFolder({ file: "" });
    const refused = await reportOf(passing(`junit=${folder}`, `nunit=${join(folder, "file", "results.xml")}`));
    expect(refused).toMatchObject({ exitCode: 2, tests: [] });
    expect(refused.problems.map(({ message }) => message)).toEqual([
      expect.stringContaining(`Cannot write ${folder}:`),
      expect.stringContaining("results.xml"),
    ]);
  });

  test("is refused if it would share its place with another", async () => {
    const file = join(makeFolder(), "results.xml");
    const { problems } = await reportOf(passing("github", `junit=${file}`, `nunit=${file}`));
    expect(problems.map(({ message }) => message)).toEqual([
      "json and github cannot share standard output.",
      `Two reporters write to ${file}.`,
    ]);
  });

  test("breaks a passing run when the disk is full, and the other reports say so", async () => {
    const folder = makeFolder({ "full.xml": "<an-earlier-pass />" });
    const args = passing(`nunit=${join(folder, "fine.xml")}`, `junit=${join(folder, "full.xml")}`);
    const broken = await reportOf(args, diskFullAt("full.xml"));
    expect(broken).toMatchObject({ outcome: "broken", exitCode: 6, summary: { passed: 1 } });
    expect(broken.problems).toMatchObject([{ message: expect.stringMatching(/full\.xml: no space is left/) }]);
    expect(readFileSync(join(folder, "full.xml"), "utf8")).toBe("");
    expect(parseXml(readFileSync(join(folder, "fine.xml"), "utf8"))[0].result).toBe("Failed(Child)");
  });

  test.runIf(existsSync("/dev/full"))("breaks it too when standard output is full", async () => {
    const file = join(makeFolder(), "report.json");
    const stdout = openSync("/dev/full", "w");
    const args = [bin, "test", ...passing(`json=${file}`)];
    const { status, stderr } = spawnSync(process.execPath, args, {
      stdio: ["ignore", stdout, "pipe"],
      encoding: "utf8",
    });
    closeSync(stdout);
    expect(status).toBe(6);
    expect(stderr).toContain("Cannot write standard output: no space is left");
    expect(codesOf(JSON.parse(readFileSync(file, "utf8")))).toEqual(["write-failed"]);
  });

  test("changes nothing when its reader has only gone away", async () => {
    const run = playproof(["test", ...passing()], { buffer: { stdout: false } });
    run.stdout.destroy();
    expect(await run).toMatchObject({ exitCode: 0, stderr: "" });
  });
});
