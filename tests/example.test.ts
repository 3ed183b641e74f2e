import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { audit } from "./audit/audit.js";
import { runHeadless, runUnprepared } from "./support/cli.js";
import { checkout, copyExample, exampleSummary } from "./support/example.js";

const withStatus = (report, status) => report.tests.filter((each) => each.status === status).map(({ name }) => name);

describe("examples/colony", () => {
  let project;
  let run;
  beforeAll(async () => {
    project = copyExample();
    run = await runUnprepared(project, ["--mode", "all"]);
  });

  test("passes headless, but for the tests of its screen", () => {
    expect(run.report.problems).toEqual([]);
    expect(withStatus(run.report, "needs-editor").sort()).toEqual([
      "Colony.Tests.ScreenTests.OnlyWhatTheRulesAllowCanBeClicked",
      "Colony.Tests.ScreenTests.ThePanelHasItsTheme",
      "Colony.Tests.WiringTests.AChangeInTheSimulationReachesTheScreen",
      "Colony.Tests.WiringTests.APressedButtonReachesTheSimulation",
      "Colony.Tests.WiringTests.TheScreenOpensAndShowsDayOne",
    ]);
    expect(run.report.summary).toMatchObject({ passed: exampleSummary.passed, total: exampleSummary.passed + 5 });
    expect(run.exitCode).toBe(0);
  });

  test("has nothing for the audit to find", async () => {
    const { exitCode, report } = await audit(project);
    expect(report).toMatchObject({ findings: [], suppressed: [], problems: [], gateway: { inferred: false } });
    expect(exitCode).toBe(0);
  });

  test("fails where its README says that it will", async () => {
    const edit = (file, from, to) => {
      const path = join(project, "Assets", file);
      writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    };
    const failures = async () => withStatus((await runHeadless(project)).report, "failed");

    edit("Game/Saves/SavedColony.cs", "dice = state.Dice.Position,", "");
    edit("Simulation/Content/BuildingKinds.cs", "stone: 150", "stone: 15");
    expect(await failures()).toEqual(
      expect.arrayContaining([
        "Colony.Tests.SaveFormatTests.EveryFieldSurvivesOnEveryDayOfAGame",
        "Colony.Tests.PlayabilityTests.ASensiblePlanWinsWithLittleTimeToSpare",
      ]),
    );
    edit("Simulation/Content/Technologies.cs", 'unlocks: "quarry"', 'unlocks: "quarry", "optics"');
    const { test: named } = await runHeadless(project);
    expect(named("EveryTechnologyCanBeReached").status).toBe("failed");
    expect(named("NoTechnologyRequiresItself").message).toBe("1 cycle:\n  masonry -> optics -> framing -> masonry");
  });

  test("has one .meta file, with its own GUID, for each file and folder", () => {
    const assets = join(checkout, "examples/colony/Assets");
    const paths = readdirSync(assets, { recursive: true }).filter((path) => !path.endsWith(".DS_Store"));
    const metas = paths.filter((path) => path.endsWith(".meta"));
    const expected = paths.filter((path) => !path.endsWith(".meta")).map((path) => `${path}.meta`);
    expect(metas.sort()).toEqual(expected.sort());
    const guids = metas.map((path) => readFileSync(join(assets, path), "utf8").match(/^guid: ([0-9a-f]{32})$/m)[1]);
    expect(new Set(guids).size).toBe(metas.length);
  });
});
