import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Journal } from "../../dist/node/changes/journal.js";
import { readFacts } from "../../dist/node/changes/script-facts.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { bank, fixture, listed, loan, outline } from "./bank.js";

const project = makeProject(bank);
const all = ["DataTests", "IdleTests", "LoanTests"];

test("a filtered run leaves the other tests due, and then nothing is affected", async () => {
  await outline(project, "--class", "IdleTests");
  expect((await outline(project, "--changed")).tests).toEqual(["DataTests passed", "LoanTests passed"]);
  const { exitCode, report } = await outline(project, "--changed");
  expect([exitCode, report.outcome, report.changed.leftOut]).toEqual([4, "no-tests", 3]);
  expect(report.problems).toMatchObject([{ code: "nothing-affected" }]);

  const input = JSON.stringify({ changed: true, backend: "headless" });
  const { stdout } = await playproof(["run-tool", "tests-run", "--input", input, project]);
  expect(stdout).toMatch(/"Status": ?"Unknown".*"UnaffectedTests": ?3.*No test is affected/s);
});

test("edits of the same size and time are seen, and a failed test is tried first until it passes", async () => {
  const rewrite = (file, text) => {
    const { atime, mtime } = statSync(join(project, file));
    writeFileSync(join(project, file), text);
    utimesSync(join(project, file), atime, mtime);
  };
  rewrite("Assets/Editor/Loan.cs", loan(6));
  expect((await outline(project, "--changed")).tests).toEqual(["LoanTests failed"]);

  rewrite("Assets/rate.txt", "6");
  const { stdout, exitCode } = await playproof(["test", "--headless", "--changed", await compileAhead(project)]);
  expect(stdout).toMatch(
    /Still failing: LoanTests.Works +Expected: 5.*FAIL LoanTests.*FAIL DataTests.*1 test unaffected/s,
  );
  expect(exitCode).toBe(1);

  writeFiles(project, bank);
  expect((await outline(project, "--changed")).tests).toEqual(["DataTests passed", "LoanTests passed"]);
});

test("a changed setting, and damage to what is remembered, select everything", async () => {
  writeFiles(project, { "ProjectSettings/TagManager.asset": "" });
  expect(await listed(project, "--changed")).toEqual(all);
  rmSync(join(project, "ProjectSettings/TagManager.asset"));
  const runs = join(project, "Library/Playproof/changes/runs");
  writeFileSync(runs, readFileSync(runs, "utf8").slice(0, -9));
  expect(await listed(project, "--changed")).toEqual(all);
});

const awkward = makeProject({
  "Assets/Editor/Loan.cs": loan(5),
  "Assets/Editor/Tests.cs": "public class Shared { public static bool Dirty; }",
  "Assets/Editor/ATests.cs": fixture("ATests", "Shared.Dirty = true;"),
  "Assets/Editor/BTests.cs": fixture("BTests", "Assert.IsFalse(Shared.Dirty);"),
  "Assets/Editor/HudTests.cs": fixture("HudTests", "UnityEditor.EditorApplication.Beep();"),
  "Assets/Editor/LoanTests.cs": fixture("LoanTests", "Assert.AreEqual(5, Loan.Rate);"),
  "Assets/Editor/TearTests.cs": `using NUnit.Framework;
    public class TearTests { [Test] public void Works() {} [OneTimeTearDown] public void End() => Assert.Fail(); }`,
});

test("no second run turns a failure into a pass", async () => {
  await outline(awkward);
  const again = ["BTests failed", "ATests passed", "TearTests passed"];
  expect((await outline(awkward, "--changed")).tests).toEqual(again);
  expect((await outline(awkward, "--class", "BTests")).tests).toEqual(["BTests passed"]);
  expect((await outline(awkward, "--changed")).tests).toContain("BTests failed");
});

test.skipIf(!standInRuns)("a test that needs the Editor is due until one has judged it", async () => {
  const { env, ran } = makeUnity({ tests: [{ name: "HudTests.Works" }] }, { installedAs: "6000.0.40f1" });
  const args = ["test", "--changed", "--class", "HudTests", awkward];
  expect((await playproof(args, { env: makeUnity().env })).exitCode).toBe(5);
  expect((await playproof(args, { env })).exitCode).toBe(0);
  expect((await playproof(args, { env })).exitCode).toBe(4);
  expect(ran()).toEqual(["HudTests.Works"]);
});

test("an edit during a run is not taken for what was tested", async () => {
  const edit = `System.IO.File.WriteAllText("Assets/Editor/Loan" + ".c" + "s", "${loan(6).trim()}");`;
  writeFiles(awkward, { "Assets/Editor/ATests.cs": fixture("ATests", edit) });
  expect((await outline(awkward)).tests).toContain("LoanTests passed");
  expect((await outline(awkward, "--changed")).tests).toContain("LoanTests failed");
});

test("after many runs the journal is small, and still knows the oldest verdict's scripts", () => {
  const root = makeFolder();
  const journal = new Journal(root);
  const save = (rate, id) => {
    const script = {
      path: "Loan.cs",
      hash: `h${rate}`,
      content: Buffer.from(`class Loan${rate} {} //${"-".repeat(50_000)}`),
    };
    journal.saveRun({ footing: { scripts: journal.saveScripts([script]), setup: "" }, tests: [[id, "headless"]] });
  };
  save(0, "old");
  for (let rate = 1; rate <= 200; rate++) save(rate, "new");
  const folder = join(root, "Library/Playproof/changes");
  expect(readdirSync(folder).length).toBeLessThan(35);
  expect(statSync(join(folder, "scripts")).size).toBeLessThan(7_000_000);
  const hash = journal.listing(journal.lastRuns().get("old").footing.scripts).get("Loan.cs");
  expect(journal.facts([], readFacts)(hash).declares).toEqual(["Loan0"]);
});
