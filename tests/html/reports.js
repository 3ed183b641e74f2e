import { ruleNames } from "../../dist/node/shared/audit.js";
import { exitCodes, summarize } from "../../dist/node/shared/report.js";

const common = {
  version: 1,
  startedAt: "2026-03-01T09:30:00.000Z",
  playproofVersion: "0.1.0",
  project: { name: "Harbour", root: "/games/harbour" },
  problems: [],
};
const ending = (outcome) => ({ outcome, exitCode: exitCodes[outcome] });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const pick = (items, index) => items[index % items.length];
const areas = ["Economy", "Fleet", "Weather", "Quests", "Crew", "Trade", "Combat", "Saves"];

export function testResult(name, status = "passed", more = {}) {
  const ran = status === "needs-editor" ? {} : { ranIn: "headless", durationMs: 2 };
  const place = { file: "Assets/Tests/Economy/LoanTests.cs", line: 31 };
  return { id: name, name, assembly: "Harbour.Tests", mode: "edit", categories: [], status, ...place, ...ran, ...more };
}

export function testReport(outcome, tests, more = {}) {
  return { ...common, ...ending(outcome), summary: summarize(tests, 4200), tests, dotnetVersion: "10.0.1", ...more };
}

export const failure = {
  message: "  Expected: 0\n  But was:  1\n",
  stackTrace: "at Harbour.LoanTests.Repays () in Assets/Tests/Economy/LoanTests.cs:31",
  output: "Paid 99 of 100\n",
  source: "        Assert.AreEqual(0, loan.Debt);",
  excerpt: {
    firstLine: 29,
    lines: [
      "        var loan = new Loan(100);",
      '        loan.Repay("all");',
      "        Assert.AreEqual(0, loan.Debt);",
      "    }",
    ],
  },
};

/** Of each 100, one fails, four need the Editor and ten ran in it. The last is named `TheLastOne`, and passed there. */
export function manyTests(length) {
  const tests = times(length - 1, (index) => {
    const name = `Harbour.Tests.${pick(areas, index)}.Fixture${index >> 5}Tests.KeepsItsBalanceAfterAVoyage(${index})`;
    const assembly = `Harbour.${pick(areas, index)}.Tests`;
    if (index % 100 === 0) return testResult(name, "failed", { assembly, ...failure });
    const needs = { api: "UnityEngine.GameObject", file: "Assets/Ui/Hud.cs", line: 12 };
    if (index % 100 < 5) return testResult(name, "needs-editor", { assembly, needs });
    return testResult(name, "passed", { assembly, ranIn: index % 100 < 15 ? "editor" : "headless" });
  });
  return testReport("failed", [...tests, testResult("Harbour.Tests.TheLastOne", "passed", { ranIn: "editor" })]);
}

export function smokeReport(outcome, more = {}) {
  const lists = { proved: [], notes: [], notExercised: [], differences: [], timeline: [], screenshots: [] };
  return { ...common, ...ending(outcome), check: "save-load", durationMs: 1800, ...lists, ...more };
}

export function finding(index, more = {}) {
  const area = pick(areas, index);
  return {
    rule: pick(ruleNames.slice(0, 5), index),
    severity: pick(["error", "warning", "warning", "note"], index),
    file: `Assets/Scripts/${area}/${area}System${index}.cs`,
    line: 20 + (index % 80),
    message: `${area}System${index}.Tick reads UnityEngine.Time.deltaTime in the simulation.`,
    hint: "Pass the length of a tick in as an argument.",
    subject: `${area}System${index}.Tick`,
    source: "            elapsed += Time.deltaTime * 0.5f; // half speed",
    ...more,
  };
}

const assembly = (name, role, references, scripts = 12) => ({
  name: `Harbour.${name}`,
  role,
  file: `Assets/${name}/Harbour.${name}.asmdef`,
  scripts,
  usingEngine: role === "game" && /View|App/.test(name) ? scripts - 2 : 0,
  references: references.map((each) => `Harbour.${each}`),
});

/** 28 of them. Fleet, Crew and Combat form a cycle. */
const assemblies = [
  assembly("Core", "game", [], 40),
  ...areas.flatMap((area) => [
    assembly(area, "game", ["Core", ...({ Fleet: ["Crew"], Crew: ["Combat"], Combat: ["Fleet"] }[area] ?? [])]),
    assembly(`${area}.View`, "game", [area, "Core"]),
    assembly(`${area}.Tests`, "edit-tests", [area, "Core"], 5),
  ]),
  assembly("App", "game", ["Core", ...areas.map((area) => `${area}.View`)]),
  assembly("Tools.LevelDesign.Editor", "editor", ["App", "Core"]),
  assembly("PlayTests", "play-tests", ["App"], 3),
];

/** Every folder with the totals of all below it, from those that hold scripts themselves. */
function engineUse(leaves) {
  const folders = new Map();
  for (const [path, files, usingEngine] of leaves) {
    path.split("/").forEach((_, depth, steps) => {
      const folder = steps.slice(0, depth + 1).join("/");
      const sum = folders.get(folder) ?? { folder, files: 0, usingEngine: 0, core: folder.includes("/Sim") };
      folders.set(folder, { ...sum, files: sum.files + files, usingEngine: sum.usingEngine + usingEngine });
    });
  }
  return [...folders.values()];
}

export const measures = {
  files: { game: 246, editor: 12, edit: 40, play: 3 },
  tests: { edit: 690, play: 14, counted: "cases" },
  headless: { ran: 512, failed: 0, needsEditor: 172, skipped: 6, share: 512 / 690 },
  engineUse: engineUse([
    ["Assets/Scripts", 4, 4],
    ...areas.map((area, index) => [`Assets/Scripts/Sim/${area}`, 26 - 3 * index, index % 3 === 1 ? 2 : 0]),
    ["Assets/Scripts/Ui", 34, 31],
    ["Assets/Scripts/Ui/Widgets", 22, 22],
    ["Assets/Scripts/Audio", 9, 5],
    ["Assets/Scripts/World", 37, 21],
    ["Assets/Plugins/Tween", 16, 4],
  ]),
  unlock: [
    ...times(6, (index) => ({
      tests: [96, 31, 18, 11, 8, 5][index],
      api: pick(
        ["UnityEngine.ScriptableObject.CreateInstance", "UnityEngine.Resources.Load", "UnityEngine.GameObject"],
        index,
      ),
      member: `${pick(areas, index)}Config.Load`,
      file: `Assets/Scripts/Sim/${pick(areas, index)}/Config.cs`,
      line: 14 + index,
      source: "        var config = ScriptableObject.CreateInstance<Config>();",
      remedy: "Keep the values in a plain class, and let the ScriptableObject only hold one.",
    })),
    { tests: 3, api: "[UnityTest]", remedy: "Make them plain tests if they wait for no frame." },
  ],
};

export function auditReport(outcome, { findings = [], suppressed = [], ...more } = {}) {
  const fresh = (severity) => findings.filter((each) => each.severity === severity && !each.inBaseline).length;
  const inBaseline = findings.filter((each) => each.inBaseline).length;
  const summary = { errors: fresh("error"), warnings: fresh("warning"), notes: fresh("note"), inBaseline };
  return {
    ...{ ...common, ...ending(outcome), durationMs: 6400, findings, suppressed, assemblies: [], remarks: [] },
    summary: { ...summary, suppressed: suppressed.length },
    ...more,
  };
}

/** The first finding is in the baseline, and one more is suppressed. */
export function fullAudit(findings, more = {}) {
  return auditReport("failed", {
    findings: times(findings, (index) => finding(index, index === 0 ? { inBaseline: true } : {})),
    suppressed: [{ ...finding(findings), reason: "Only the menu's clock." }],
    assemblies,
    measures,
    unityVersion: "6000.0.40f1",
    remarks: ["The simulation's folders were inferred from their names.", "3 prefabs could not be read."],
    rules: ruleNames.map((name) => ({ name, finds: `What ${name} finds.` })),
    core: { folders: ["Assets/Scripts/Sim"], inferred: true },
    gateway: { types: ["Harbour.CommandBus"], state: ["Harbour.World"], inferred: false },
    baseline: { file: "playproof-baseline.json", updated: false },
    ...more,
  });
}
