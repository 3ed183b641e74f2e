import { beforeAll, expect, test } from "vitest";
import { makeProject, writeFiles } from "../support/project.js";
import { audit, marked } from "./audit.js";
import { codeCases } from "./code-cases.js";

const project = makeProject(codeCases);
const configure = (settings) => writeFiles(project, { "playproof.json": { audit: settings } });
let configured;
beforeAll(async () => {
  configured = await audit(project);
});

test.for([
  "engine-in-core",
  "frame-time-in-core",
  "nondeterminism",
  "gateway-bypass",
  "mutable-static",
  "editor-in-player",
  "harness-in-release",
])("%s fires on its cases, and on none of their near misses", (rule) => {
  expect(marked(codeCases, rule)).not.toEqual([]);
  expect(configured.of(rule)).toEqual(marked(codeCases, rule));
});

test("a finding says where, what and what to do, and an error exits 1", () => {
  expect(configured).toMatchObject({ exitCode: 1, report: { outcome: "failed", problems: [] } });
  expect(configured.findings("gateway-bypass")[2]).toEqual({
    rule: "gateway-bypass",
    severity: "error",
    file: "Assets/Game/Hud.cs",
    line: 14,
    message: "Hud.Bypass calls Clear on World.units without going through Gateway.",
    hint: "Give Gateway a method that makes this change, and call that.",
    subject: "World.units",
    source: "    units.Clear(); // => error gateway-bypass",
  });
});

test("editor-in-player names the builds that break, whichever system this is", () => {
  const inGizmo = configured.findings("editor-in-player").filter(({ file }) => file.endsWith("Gizmo.cs"));
  expect(inGizmo.slice(-3).map(({ message }) => message)).toEqual([
    "UnityEditor.EditorApplication exists only in the Editor, so a release build does not compile.",
    "UnityEditor.Undo exists only in the Editor, so a development build does not compile.",
    "UnityEditor.AssetDatabase exists only in the Editor, so a release build for Windows does not compile.",
  ]);
});

test("a setting outside its section is refused, and told where it belongs", async () => {
  writeFiles(project, { "playproof.json": { core: "Assets/Game/Sim" } });
  expect(await audit(project)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Move it into "audit"') });
});

test("with no config, the simulation and the gateway are inferred, and their findings are warnings", async () => {
  configure({});
  const { report, of, findings } = await audit(project);
  expect(report.core).toEqual({ folders: ["Assets/Game/Sim"], inferred: true });
  expect(report.gateway).toEqual({ types: ["Gateway"], state: ["World"], inferred: true });
  expect(report.remarks.join()).toContain("The simulation's folders are inferred: Assets/Game/Sim.");
  const asWarnings = (rule) => marked(codeCases, rule).map((each) => each.replace("error", "warning"));
  expect(of("nondeterminism")).toEqual(asWarnings("nondeterminism"));
  expect(of("gateway-bypass").filter((each) => !each.endsWith("note"))).toEqual(asWarnings("gateway-bypass"));

  const suggestion = findings("gateway-bypass").find(({ severity }) => severity === "note");
  configure(JSON.parse(`{${suggestion.hint.slice(suggestion.hint.indexOf('"audit"'))}}`).audit);
  expect((await audit(project)).of("gateway-bypass")).toEqual(marked(codeCases, "gateway-bypass"));
});

test("a config as Windows saves it gives the same findings", async () => {
  const settings = {
    core: [" .\\assets\\game\\SIM\\ "],
    allowInCore: ["UnityEngine.Vector2Int"],
    gateway: ["Gateway"],
  };
  const text = JSON.stringify({ audit: settings }, null, "\t").replaceAll("\n", "\r\n");
  writeFiles(project, { "playproof.json": `\uFEFF// Ours\r\n${text}` });
  expect((await audit(project)).report.findings).toEqual(configured.report.findings);
});

test.for([
  [{ core: "Assets/Game/Simm" }, 'Did you mean "Assets/Game/Sim"?'],
  [{ core: "Assets/Tests" }, "holds none of the game's scripts"],
  [{ core: "Assets/**/Sim" }, "with no *"],
  [{ gateway: "Gatewy" }, 'Did you mean "Gateway"?'],
  [{ gateway: "Counter" }, "audit.state: The gateway holds no object that it changes."],
  [{ gateway: "World", state: "Gateway" }, "Swap gateway and state."],
  [{ state: "Map" }, "audit.gateway: No class holds that state"],
  [{ rules: { "mutable-statics": "error" } }, 'Did you mean "mutable-static"?'],
  [{ rules: { "mutable-static": "off" } }, 'To turn a rule off, put it in "suppress"'],
  [{ suppress: [{ rule: "mutable-static" }] }, "expected a reason"],
  [{ suppress: [{ reason: "all of it" }] }, 'expected a "rule", a "path" or both'],
])("the setting %j is refused, since it would check nothing", async ([settings, cause]) => {
  configure(settings);
  const { exitCode, stderr, report } = await audit(project);
  expect({ exitCode, findings: report.findings }).toEqual({ exitCode: 2, findings: [] });
  expect(stderr).toContain(cause);
});
