import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { missedDeadline } from "../../src/editor/batch/deadlines.js";
import { LogFollower } from "../../src/editor/batch/log-follower.js";
import { redact } from "../../src/editor/batch/redact.js";
import { graphicsArguments } from "../../src/editor/batch/unity-process.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { modelOf, runBatch } from "./helpers.js";

const passing = [{ name: "Game.Hud.Opens" }];
const mixed = [...passing, { name: "Game.Hud.Closes(1)", outcome: "failed" }];
const codesOf = (error) => [error.kind, ...error.problems.map(({ code }) => code)];
const replaying = (text, exitCode) => makeUnity({ replayLog: join(makeFolder({ log: text }), "log"), exitCode });

describe.runIf(standInRuns)("a batch run", () => {
  test("gives Unity's version, its verdicts and a failed tear-down", async () => {
    const tests = [...mixed.map((each) => ({ ...each, mode: "play" })), { name: "Game.Edit.Only" }];
    const unity = makeUnity({ tests, failedTearDowns: { "Game.Hud": "Oops" } });
    const run = await runBatch(unity, { job: { mode: "play" } });
    expect(run).toMatchObject({ error: undefined, problems: [], closed: { testsMayStillRun: false } });
    expect(run.events[0]).toEqual({ type: "version", unityVersion: "6000.0.40f1" });
    expect(run.verdicts).toEqual(["Game.Hud.Opens: passed", "Game.Hud.Closes(1): failed"]);
    expect(run.events.at(-1)).toEqual({ type: "suite-failed", name: "Game.Hud", message: "TearDown : Oops" });
    expect(unity.launches()[0].args).toEqual(expect.arrayContaining(["-batchmode", "-runTests", run.root]));
  });

  test("is not swayed by what a test logs", async () => {
    const logs =
      "Crash!!!\nAssets/A.cs(1,1): error CS1: x\nScripts have compiler errors.\nNo valid Unity Editor license found";
    const run = await runBatch(makeUnity({ tests: [{ name: "F.M", logs }] }));
    expect(run).toMatchObject({ error: undefined, problems: [], verdicts: ["F.M: passed"] });
  });

  test("reports each compile error once, where it is in the project", async () => {
    const root = makeProject({});
    const compileErrors = [
      "Assets\\My (old) Game\\Hud.cs(8,3): error CS0103: The name 'x' does not exist",
      `${root}/Assets/My (old) Game/Hud.cs(8,3): error CS0103: The name 'x' does not exist`,
      "Assets/Hud.cs(1,1): warning CS0168: unused",
      "error CS0006: Metadata file 'A.dll' could not be found",
      "JSON parse error: Invalid value. (Assets/A (1)/A.asmdef)",
    ];
    const { error } = await runBatch(makeUnity({ compileErrors }), { project: modelOf(root) });
    expect(error.kind).toBe("compile-error");
    expect(error.problems).toMatchObject([
      {
        code: "CS0103",
        file: "Assets/My (old) Game/Hud.cs",
        line: 8,
        column: 3,
        hint: expect.stringContaining("Editor.log"),
      },
      { code: "CS0006", message: "Metadata file 'A.dll' could not be found" },
      { code: "asmdef-invalid", file: "Assets/A (1)/A.asmdef", message: "JSON parse error: Invalid value." },
    ]);
  });

  test.each([
    [{ crashWhile: "testing" }, ["editor-crash"], "signo:11"],
    [{ crashWhile: "quitting", results: "truncated" }, ["editor-results-invalid", "editor-crash"], "signo:11"],
    [{ results: "none" }, ["editor-no-results"], "Running tests for"],
    [{ noLicence: true }, ["editor-licence"], "No valid Unity Editor license"],
  ])("%o is named, with its lines and the kept log", async (script, codes, line) => {
    const { error, verdicts, root } = await runBatch(makeUnity({ tests: passing, ...script }));
    expect([verdicts, codesOf(error)]).toEqual([[], ["broken", ...codes]]);
    const { message } = error.problems.at(-1);
    expect(message).toContain(line);
    expect(message).not.toMatch(/5f0c1d2e|c3RhbmQ|ABCD-EFGH/);
    expect(readFileSync(join(root, /^Log: (Library\/Playproof\/.*)$/m.exec(message)[1]), "utf8")).toContain(line);
  });

  test("a compiler error with no closing line is the cause only when nothing else is", async () => {
    const log = "Assets/A.cs(1,1): error CS0619: obsolete";
    expect(codesOf((await runBatch(replaying(log, 1))).error)).toEqual(["compile-error", "CS0619"]);
    const unlicensed = replaying(`${log}\nNo valid Unity Editor license found`, 1);
    expect(codesOf((await runBatch(unlicensed)).error)).toEqual(["broken", "editor-licence"]);
  });

  test("a specific cause comes before the crash report that follows it on Windows", async () => {
    const log = "Fatal Error! It looks like another Unity instance is running with this project open.\r\nCrash!!!";
    expect(codesOf((await runBatch(replaying(log, 139))).error)).toEqual(["broken", "editor-already-open"]);
  });

  test.each([
    [passing, { exitCode: 2 }],
    [mixed, { exitCode: 3 }],
    [passing, { exitCode: 1 }],
  ])("an exit code that contradicts the results breaks the run, after the verdicts: %#", async (tests, script) => {
    const { error, verdicts } = await runBatch(makeUnity({ tests, ...script }));
    expect([verdicts.length, codesOf(error)]).toEqual([tests.length, ["broken", "editor-exit-code"]]);
  });

  test("exit code 0 beside a failed test is a warning", async () => {
    const run = await runBatch(makeUnity({ tests: mixed, exitCode: 0 }));
    expect(run).toMatchObject({ error: undefined, problems: [{ code: "editor-exit-code", severity: "warning" }] });
  });

  test("shows what a program that fails before opening its log has printed", async () => {
    const unity = makeUnity();
    writeFiles("/", { [unity.executable]: "#!/bin/sh\necho 'libgtk-3.so.0: cannot open' >&2\nexit 127\n" });
    expect((await runBatch(unity)).error.message).toMatch(/exit code 127.*\n.*libgtk-3.*\nLog: .*output\.log$/);
    writeFiles("/", { [unity.executable]: "#!/absent\n" });
    expect(codesOf((await runBatch(unity)).error)).toEqual(["broken", "editor-start"]);
  });

  test("another version is a warning if it was named, and is ended if it was found as the project's", async () => {
    const unity = makeUnity({ tests: passing, version: "6000.3.1f1" }, { installedAs: "6000.0.40f1" });
    try {
      vi.stubEnv("HOME", makeFolder());
      vi.stubEnv("XDG_CONFIG_HOME", "");
      const named = await runBatch(unity);
      expect(named).toMatchObject({ error: undefined, problems: [{ code: "editor-version", severity: "warning" }] });
      vi.stubEnv("HOME", unity.home);
      unity.rescript({ version: "6000.3.1f1", hangWhile: "starting" });
      const { error } = await runBatch(unity);
      expect(error.problems).toMatchObject([
        { code: "editor-version", message: expect.stringContaining("6000.3.1f1") },
      ]);
      expect(unity.running()).toEqual([]);
    } finally {
      vi.unstubAllEnvs();
    }
  });

  test("keeps the newest launches' logs, and nothing else is removed", async () => {
    const old = Array.from(
      { length: 12 },
      (_, day) => `Library/Playproof/batch/202001${10 + day}T000000000Z-x/Editor.log`,
    );
    const root = makeProject(Object.fromEntries([...old, "Library/Playproof/batch/1-notes"].map((path) => [path, ""])));
    await runBatch(makeUnity(), { project: modelOf(root) });
    expect(old.map((path) => existsSync(join(root, path)))).toEqual(old.map((_, index) => index >= 2));
    expect(readdirSync(join(root, "Library/Playproof/batch"))).toHaveLength(12);
  });
});

test("a log is followed across partial lines and characters, and an endless line is cut", async () => {
  const folder = makeFolder();
  const lines = [];
  const follower = new LogFollower(join(folder, "log"), (line) => lines.push(line));
  expect(await follower.read()).toBe(false);
  const bytes = Buffer.from(`one\r\n時\n${"x".repeat(1e6)}\nlast`);
  writeFiles(folder, { log: bytes.subarray(0, 6) });
  await follower.read();
  writeFiles(folder, { log: bytes });
  await follower.finish();
  expect(lines).toEqual(["one", "時", "x".repeat(4096), "last"]);
});

test.each([
  ["  Machine Id:              c3RhbmQtaW4gbWFjaGluZSBpZCE=", "  Machine Id:              <hidden>"],
  ["  External correlation Id: 4830112233445566778", "  External correlation Id: <hidden>"],
  ["  Id: 1234567890123-UnityPersXXXX", "  Id: <hidden>"],
  ['Serial number assigned to: "F4-ABCD-EFGH-JKLM-NPQR-XXXX"', "Serial number assigned to: <hidden>"],
  ["Activating SC-ABCD-EFGH-JKLM-NPQR-STUV for dev@example.com", "Activating <hidden> for <hidden>"],
  ['Connected to "LicenseClient-someone"', 'Connected to "LicenseClient-<hidden>"'],
  ["[IP] 192.0.2.1 [Guid] 123 [Id] LinuxEditor(16,host)", "[IP] <hidden> [Guid] <hidden> [Id] <hidden>"],
  ["Cannot fetch https://me:word@example.com/a.git", "Cannot fetch https://<hidden>@example.com/a.git"],
  ['{"accessToken": "abc"} Authorization: Bearer abc', '{"accessToken": <hidden> Authorization: Bearer <hidden>'],
  ["Unity -password word -batchmode", "Unity -password <hidden> -batchmode"],
  ["-password\nword\n-batchmode", "-password\n<hidden>\n-batchmode"],
  ["Invalid: Assets/A.cs in 6000.0.40f1, Version=1.2.3.4", "Invalid: Assets/A.cs in 6000.0.40f1, Version=1.2.3.4"],
])("quotes %j without its secrets", (text, expected) => {
  expect(redact(text.split("\n")).join("\n")).toBe(expected);
});

test("an import may be long while it logs, tests may be silent, and nothing may last for ever", () => {
  const minutes = (phase, spent, silent, override) => missedDeadline(phase, spent * 60_000, silent * 60_000, override);
  expect(minutes("loading", 300, 1)).toBeUndefined();
  expect(minutes("loading", 21, 21)).toBe("Unity logged nothing for 20 minutes while it was importing and compiling.");
  expect(minutes("testing", 29, 29)).toBeUndefined();
  expect(minutes("testing", 43, 43)).toContain("logged nothing for 30 minutes");
  expect(minutes("testing", 43, 43, 3_600_000)).toBeUndefined();
  for (const phase of ["starting", "loading", "testing", "quitting"])
    expect(minutes(phase, 361, 0)).toContain("was still");
});

test("graphics are turned off only where there is no display", () => {
  expect(graphicsArguments("linux", {})).toEqual(["-nographics"]);
  expect([graphicsArguments("linux", { DISPLAY: ":0" }), graphicsArguments("darwin", {})]).toEqual([[], []]);
});
