import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { runAudit } from "../../dist/node/index.js";
import { playproof, runHeadless } from "../support/cli.js";
import { inspectAhead } from "../support/compile-ahead.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { audit, editTests } from "./audit.js";

const clock = "Assets/Game/Simulation/Clock #1.cs";
const reads = (...lines) => ({ [clock]: `class Clock {\n${lines.join("\n")}\n}` });
const now = "object Now => System.DateTime.Now;";
const quiet = [
  { rule: "broken-asset", reason: "No .meta files here" },
  { rule: "missing-test-kind", reason: "Too small" },
];
const configured = (more = {}) => ({
  "playproof.json": { audit: { core: "Assets/Game/Simulation", suppress: quiet, ...more } },
});

const project = makeProject({
  ...configured(),
  ...reads(now),
  "Assets/Game/Game.asmdef": { name: "Game" },
  "Assets/Game/Views/Shop.cs": `public class Shop {
    public void Open(bool fast) {
      if (fast) UnityEngine.Physics.SyncTransforms();
      else UnityEngine.Physics.Simulate(1);
    }
  }`,
  "Assets/Edit/Edit.asmdef": editTests("Edit", { references: ["Game"] }),
  "Assets/Edit/ShopTests.cs": `using NUnit.Framework;
  public class ShopTests {
    [TestCase(true), TestCase(false)] public void Opens(bool fast) => new Shop().Open(fast);
    [Test] public void OpensAgain() => new Shop().Open(false);
    [Test] public void Measures() => UnityEngine.QualitySettings.SetQualityLevel(1);
    [Test] public void Adds() => Assert.AreEqual(2, 1 + 1);
    [Test] public void Fails() => Assert.AreEqual(3, 1 + 1);
  }`,
  "Assets/Play/Play.asmdef": editTests("Play", { includePlatforms: [] }),
  "Assets/Play/PlayTests.cs": "public class PlayTests { [NUnit.Framework.Test] public void Plays() {} }",
});
const baselinePath = join(project, "playproof-baseline.json");
const stored = () => JSON.parse(readFileSync(baselinePath, "utf8"));

beforeEach(() => {
  rmSync(baselinePath, { force: true });
  writeFiles(project, { ...configured(), ...reads(now) });
});

describe("a whole audit", () => {
  const out = makeFolder();
  const written = (name) => readFileSync(join(out, name), "utf8");
  let run;
  beforeAll(async () => {
    const files = ["json", "sarif", "github", "html"].flatMap((name) => ["--reporter", `${name}=${join(out, name)}`]);
    run = await playproof(["audit", project, ...files], { env: { GITHUB_WORKSPACE: dirname(project) } });
  });

  test("measures the tests, and ranks the members that keep them in the Editor", () => {
    expect(JSON.parse(written("json")).measures).toEqual({
      files: { game: 2, editor: 0, edit: 1, play: 1 },
      tests: { edit: 6, play: 1, counted: "cases" },
      headless: { ran: 2, failed: 1, needsEditor: 4, skipped: 0, share: 2 / 6 },
      engineUse: [
        { folder: "Assets", files: 2, usingEngine: 1, core: false },
        { folder: "Assets/Game", files: 2, usingEngine: 1, core: false },
        { folder: "Assets/Game/Simulation", files: 1, usingEngine: 0, core: true },
        { folder: "Assets/Game/Views", files: 1, usingEngine: 1, core: false },
      ],
      unlock: [
        {
          tests: 3,
          api: "UnityEngine.Physics.Simulate",
          member: "Shop.Open",
          file: "Assets/Game/Views/Shop.cs",
          line: 4,
          source: "      else UnityEngine.Physics.Simulate(1);",
          remedy: expect.stringContaining("behind an interface"),
        },
        expect.objectContaining({ tests: 1, member: "ShopTests.Measures" }),
      ],
    });
  });

  test("tells a person the same, and ends with what fails it", () => {
    expect(run.exitCode).toBe(1);
    expect(run.stdout).toContain("Headless   2 of the Edit Mode tests ran (33%), 1 of those failed, 4 need the Editor");
    expect(run.stdout).toContain("3  Shop.Open reaches UnityEngine.Physics.Simulate\n     Assets/Game/Views/Shop.cs:4");
    expect(run.stdout).toMatch(
      /1 error: nondeterminism\n.*Clock #1\.cs:2: .*\n.*2 \| object Now.*\n.*\n\nFailed: 1 error, 0 warnings, \d suppressed/,
    );
    expect(written("html")).toContain("Shop.Open");
  });

  test("writes SARIF and annotations, with paths from the checkout's root", () => {
    const [sarif] = JSON.parse(written("sarif")).runs;
    expect(sarif.invocations).toMatchObject([{ executionSuccessful: true, exitCode: 1 }]);
    expect(sarif.results).toMatchObject([{ ruleId: "nondeterminism", level: "error" }]);
    expect(sarif.tool.driver.rules[sarif.results[0].ruleIndex].id).toBe("nondeterminism");
    const { artifactLocation, region } = sarif.results[0].locations[0].physicalLocation;
    const url = new URL(artifactLocation.uri, sarif.originalUriBaseIds[artifactLocation.uriBaseId].uri);
    expect(readFileSync(url, "utf8").split("\n")[region.startLine - 1]).toBe(now);
    expect(written("github")).toMatch(
      /^::error file=playproof é \w+\/Assets\/Game\/Simulation\/Clock #1\.cs,line=2,title=nondeterminism::/,
    );
  });
});

test("the library and the tool give the command's findings", async () => {
  const { report } = await audit(project);
  expect((await runAudit({ project, static: true })).findings).toEqual(report.findings);
  const { stdout } = await playproof(["run-tool", "audit", project, "--input", "{}"]);
  const { result } = JSON.parse(stdout).structured;
  expect(result).toMatchObject({
    Outcome: "failed",
    Findings: [{ rule: "nondeterminism", file: clock, line: 2 }],
    Omitted: 0,
  });
  expect(result.Unlock[0]).toMatch(/^3 tests stop at UnityEngine\.Physics\.Simulate in Shop\.Open/);
  expect(JSON.parse(readFileSync(result.Report, "utf8")).findings).toEqual(report.findings);
});

test("the tool's reply stays small, and counts what it leaves out", async () => {
  writeFiles(project, reads(...Array.from({ length: 300 }, (_, index) => now.replace("Now", `Now${index}`))));
  await inspectAhead(project);
  const { stdout } = await playproof(["run-tool", "audit", project, "--input", '{"static":true}']);
  const { Findings, Omitted, ByRule } = JSON.parse(stdout).structured.result;
  expect(stdout.length).toBeLessThan(29_000);
  expect([Findings.length + Omitted, ByRule]).toEqual([300, { nondeterminism: 300 }]);
});

test("code that does not compile is no pass, and gives SARIF no list of results", async () => {
  writeFiles(project, reads("int Broken => missing;"));
  expect(await audit(project, ["--update-baseline"])).toMatchObject({
    exitCode: 3,
    report: { problems: [{ code: "CS0103" }] },
  });
  expect(existsSync(baselinePath)).toBe(false);

  writeFiles(project, reads("int Broken => ;"));
  const { exitCode, stdout } = await playproof([
    "audit",
    "--static",
    "--reporter",
    "sarif",
    await inspectAhead(project),
  ]);
  expect(exitCode).toBe(3);
  expect(JSON.parse(stdout).runs[0]).not.toHaveProperty("results");
});

describe("suppressing", () => {
  test("a rule can be made milder, or suppressed for a path or a subject", async () => {
    writeFiles(project, configured({ rules: { nondeterminism: "warning" } }));
    expect(await audit(project)).toMatchObject({ exitCode: 0, report: { summary: { errors: 0, warnings: 1 } } });

    const others = [
      { path: "Assets/Game/Sim", reason: "A folder with a shorter name" },
      { rule: "nondeterminism", subject: "System.Guid.NewGuid", reason: "Ids" },
    ];
    writeFiles(project, configured({ suppress: [...quiet, ...others] }));
    const missed = await audit(project);
    expect(missed.exitCode).toBe(1);
    expect(missed.report.problems.map(({ code }) => code)).toEqual(["suppression-unused", "suppression-unused"]);

    writeFiles(
      project,
      configured({ suppress: [...quiet, { path: "assets\\game", rule: "nondeterminism", reason: "For logs" }] }),
    );
    const { exitCode, report } = await audit(project);
    expect(exitCode).toBe(0);
    expect(report.suppressed).toContainEqual(expect.objectContaining({ rule: "nondeterminism", reason: "For logs" }));
  });

  test("a comment needs the rule and a reason, and covers one line", async () => {
    writeFiles(
      project,
      reads(
        "// playproof-ignore nondeterminism: only shown",
        "[System.Obsolete]",
        "object A => System.DateTime.Now;",
        "object B => System.DateTime.Now; /* Playproof-Ignore engine-in-core, nondeterminism: also shown */",
        "object C => System.DateTime.Now;",
        "object D => System.DateTime.Now; // playproof-ignore nondeterminism",
        "object E => System.DateTime.Now; // playproof-ignore nondeterminsm: a slip",
        'object F => System.DateTime.Now + "// playproof-ignore nondeterminism: in a string";',
        "// playproof-ignore nondeterminism: a long statement",
        "",
        "object G =>",
        "  System.DateTime.Now;",
        "// playproof-ignore nondeterminism: not a whole body",
        "object H(object at = null) {",
        "  return System.DateTime.Now; }",
      ),
    );
    const { report, findings } = await audit(project);
    expect(findings("nondeterminism").map(({ line }) => line)).toEqual([6, 7, 8, 9, 16]);
    expect(report.suppressed.filter(({ file }) => file === clock).map(({ reason }) => reason)).toEqual([
      "only shown",
      "also shown",
      "a long statement",
    ]);
    expect(report.problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
      "7 This comment suppresses nothing: it gives no reason after a colon.",
      '8 This comment suppresses nothing: there is no rule "nondeterminsm". Did you mean "nondeterminism"?',
      "14 The suppression of nondeterminism matches no finding.",
    ]);
  });
});

describe("the baseline", () => {
  const update = () => audit(project, ["--static", "--update-baseline"]);

  test("fails only new findings, wherever the old ones move", async () => {
    expect(await update()).toMatchObject({ exitCode: 0, report: { baseline: { updated: true } } });
    expect(stored()).toEqual({ version: 1, findings: { nondeterminism: { [clock]: ["System.DateTime.Now"] } } });
    writeFiles(project, reads("", now, "object Again => System.DateTime.Now;"));
    const { exitCode, report } = await audit(project);
    expect({ exitCode, ...report.summary }).toMatchObject({ exitCode: 1, errors: 1, inBaseline: 1 });
    expect(report.findings[1].message).toContain("The baseline has 1 like it here, so the new one may be at line 3.");

    writeFiles(project, reads());
    expect(await audit(project)).toMatchObject({ exitCode: 0, report: { problems: [{ code: "baseline-outdated" }] } });
  });

  test("is shared with the tests, and neither part disturbs the other", async () => {
    await update();
    const { findings } = stored();
    const filter = ["--method", "Adds", "--method", "Measures"];
    expect((await runHeadless(project, filter)).exitCode).toBe(0);
    await runHeadless(project, [...filter, "--update-baseline"]);
    const both = stored();
    expect(both).toMatchObject({ findings, needsEditor: { Edit: ["ShopTests.Measures"] } });
    await update();
    expect(stored()).toEqual(both);
  });

  test("of the first format opens whole, and a damaged one is not replaced", async () => {
    const released = { version: 1, needsEditor: { Edit: ["A.B"] }, unresolved: ["X"], pinned: { Edit: ["A.C"] } };
    writeFiles(project, { "playproof-baseline.json": released });
    expect((await audit(project)).exitCode).toBe(1);
    await update();
    expect(stored()).toMatchObject(released);

    writeFiles(project, { "playproof-baseline.json": "{ half" });
    expect((await update()).exitCode).toBe(2);
    expect(readFileSync(baselinePath, "utf8")).toBe("{ half");
  });
});
