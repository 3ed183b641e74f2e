import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { judgeExit } from "../../src/editor/batch/diagnose.js";
import { redact } from "../../src/editor/batch/redact.js";
import { UnityLog } from "../../src/editor/batch/unity-log.js";
import { runBatch } from "../batch/helpers.js";
import { makeUnity } from "../support/unity-stand-in.js";

const recorded = process.env.PLAYPROOF_RECORDED ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));
const folder = join(recorded, "logs");
const linesOf = (file) => readFileSync(join(folder, file), "utf8").split(/\r?\n/);
const showing = (code, text) => [{ code, message: expect.stringContaining(text) }];

const finished = [
  { file: "run-passed-windows.log", version: "6000.3.10f1", code: 0, announced: 0 },
  { file: "run-failed-windows.log", version: "6000.0.64f1", code: 2, announced: 2 },
  // The lines with its version and the start of its tests are in the excerpt's gap.
  { file: "run-old-framework-linux-excerpt.log", code: 0 },
];

const broken = [
  {
    file: "quit-flag-ran-nothing-windows.log",
    version: "6000.0.64f1",
    exitCode: 0,
    problems: showing("editor-no-results", "Exiting batchmode successfully now!"),
  },
  {
    file: "compile-error-windows.log",
    version: "6000.0.64f1",
    kind: "compile-error",
    problems: [
      {
        code: "CS1503",
        message: "Argument 3: cannot convert from 'double' to 'float'",
        file: "Packages/AnimationMergeToolForTimeline/Tests/Editor/IntegrationTests.cs",
        line: 1910,
        column: 91,
      },
    ],
  },
  {
    file: "compile-error-bad-asmdef-linux.log",
    version: "6000.2.2f1",
    kind: "compile-error",
    problems: [{ code: "asmdef-invalid", file: "Assets/Scripts/Vehicles/MudLike.Vehicles.asmdef" }],
  },
  {
    file: "already-open-windows.log",
    version: "6000.0.64f1",
    problems: showing("editor-already-open", "another Unity"),
  },
  { file: "already-open-macos.log", version: "6000.0.35f1", problems: showing("editor-already-open", "another Unity") },
  {
    file: "crash-fatal-error-windows-excerpt.log",
    version: "2023.2.20f1",
    problems: showing("editor-crash", 'Fatal Error! Please use "importPackage"'),
  },
];

test("every file is checked", () => {
  expect(readdirSync(folder).sort()).toEqual([...finished, ...broken].map(({ file }) => file).sort());
});

test.each(finished)("$file shows nothing wrong", ({ file, version, code, announced }) => {
  const log = new UnityLog();
  for (const line of linesOf(file)) log.add(line);
  expect(log).toMatchObject({ licence: [], alreadyOpen: [], crash: [], compileFailed: false });
  expect([log.unityVersion, log.announcedExitCode, log.phase]).toEqual([
    version,
    announced,
    version ? "testing" : "loading",
  ]);
  expect(judgeExit({ root: "", logFile: file, log, exit: { code } }, code === 2)).toEqual([]);
});

test.each(broken)("$file is diagnosed", async ({ file, version, exitCode = 1, kind = "broken", problems }) => {
  const { error, events } = await runBatch(makeUnity({ replayLog: join(folder, file), exitCode }));
  expect(error).toMatchObject({ kind, problems });
  expect(events.at(-1)).toEqual({ type: "version", unityVersion: version });
});

test.each(readdirSync(folder))("no line of %s can be quoted with an id or an address", (file) => {
  // The neutral values that stand where the real ones stood.
  const ids = /Id: +0{13}|A{27}=|XX-XXXX|0-XXXX|192\.0\.2\.1|\] 1000000000|LicenseClient-(user|root)|,host\)/;
  expect(linesOf(file).join("\n")).toMatch(ids);
  expect(redact(linesOf(file)).filter((line) => ids.test(line))).toEqual([]);
});
