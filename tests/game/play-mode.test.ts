import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parseCommand } from "../../src/game/command-line.js";
import { parsePredicate } from "../../src/game/predicate.js";
import { orUndefined } from "../../src/shared/or-undefined.js";
import { buildHost } from "../open-editor/build-host.js";
import { runHeadless } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { runtimes } from "./lab.js";

const pieces = fc.constantFrom(
  ..."a é 1 2.5 -3 true null : . _ == != < >= \" ' \\ ( ) [ ] , 1e3".split(" "),
  " ",
  " ",
  '"a b"',
  "\n",
);
const texts = fc.sample(
  fc.array(pieces, { minLength: 1, maxLength: 6 }).map((parts) => parts.join("")),
  { seed: 9, numRuns: 3000 },
);

// The cases are in play-mode/. They run the real Core around stand-ins for Unity and ClientSim.
describe.for(runtimes)("on %s", (runtime) => {
  let seen;
  beforeAll(async () => {
    const folder = makeFolder({ "texts.json": texts });
    await execa(runtime, [await buildHost(runtime), "play-mode", folder]);
    seen = JSON.parse(readFileSync(join(folder, "results.json"), "utf8"));
  });

  describe("a Play Mode test", () => {
    const [load, unload] = ["loaded empty", "unloaded empty"];
    const [loadFarm, unloadFarm] = ["loaded Farm.unity", "unloaded Farm.unity"];

    test("has a fresh scene around its session", () => {
      expect(seen.PerTest).toEqual([
        ...[loadFarm, "start at 1", "body", "end at 1", unloadFarm],
        ...[loadFarm, "start at 1", "reload", unloadFarm, loadFarm, "end at 1", unloadFarm],
      ]);
    });

    test("may share its fixture's scene, which is gone before the next fixture's comes", () => {
      expect(seen.PerFixture).toEqual([loadFarm, "one", "two", unloadFarm, load, "three", unload]);
    });

    test("that fails has its session ended in normal time, and the time settings put back", () => {
      expect(seen.FailedTest).toEqual([[load, "start at 1", "body", "! assertion", "end at 1", unload], 1, 0]);
    });

    test("whose start fails or never ends is told so, and has only what had begun ended", () => {
      expect(seen.FailedStart).toEqual([[load, "start", "! nested", "end at 1", unload, "! no such scene"], 1, 0]);
      expect(seen.EndlessStart).toEqual([load, "! StartSession did not end within 0.2 s."]);
    });

    test("has each step of its end run though others throw", () => {
      expect(seen.FailedEnd).toEqual([[load, "start at 1", "body", "clean-up", unload, "! first\nsecond"], 1, 0]);
    });

    test("that timed out is ended by the next one's set-up", () => {
      expect(seen.TimedOut[0]).toEqual([
        ...[load, "start at 1", "end at 1", "cut off at 1", unload],
        ...[load, "start at 1", "cut off at 0", "end at 1", unload],
        ...[load, "start at 1", "body", "end at 1", unload],
      ]);
    });

    test("drives the game by its commands, keys and predicates", () => {
      expect(seen.Driving).toEqual([load, "start at 1", "clicked", "a b, 7, no room, 10, False, Goat", unload]);
    });

    test("fails on each call that does not go well, or that nothing waits for", () => {
      expect(seen.FailedCalls).toEqual([
        "! cmd no: It returned false.",
        "! cmd throw: InvalidOperationException: on purpose",
        expect.stringMatching(/^! cmd cuont: There is no command "cuont". There are: .*count/),
        expect.stringMatching(
          /^! wait counter > 5: counter > 5 did not come true while \d+ frames passed. Last value: 3.$/,
        ),
        "! refuses count 1: The game carried it out.",
        "! refuses throw: InvalidOperationException: on purpose",
        "! wait for the text Gold: After 1 ms the screen shows no text.",
        expect.stringContaining("No visible element has that name"),
        "! state counter: It is Int32, not String.",
        '! "wait counter > 5" never ran. Put yield return before it.',
        '! "ReloadScene" never ran. Put yield return before it.',
        expect.stringContaining('there is no "nowhere"'),
        expect.stringContaining('There is no state key "earlier"'),
        expect.stringContaining("Last value: 0."),
        expect.stringContaining("No frame reaches the bridge"),
      ]);
    });

    test("has its commands and predicates read as a scenario's are", () => {
      const commands = texts
        .map((text) => orUndefined(() => parseCommand(text)))
        .map((each) => (each ? [each.name, ...each.arguments] : null));
      // The bridge leaves a null out.
      const predicates = texts
        .map((text) => orUndefined(() => parsePredicate(text)))
        .map((each) => (each ? { ...each, value: each.value ?? undefined } : null));
      expect(texts.map((text, index) => [text, seen.Commands[index], seen.Predicates[index]])).toEqual(
        texts.map((text, index) => [text, commands[index], predicates[index]]),
      );
      expect(predicates.filter((each) => each?.relation).length).toBeGreaterThan(20);
    });
  });

  test.for([
    ["a run never finishes", "RunFinishes", [null, false, false, false], [null, true, false, false]],
    [
      "a test fails and names no setting",
      "Settings",
      ["error: No graphic device is available to show the window."],
      [
        expect.stringMatching(
          /^ClientSim cannot start:\n {2}Active Input Handling .* Both\.\n {2}The audio .* Set Audio Spatializer\.$/,
        ),
      ],
    ],
    ["a finished session overwrites the saved data", "LeftoverWriter", ["first", "second"], ["second"]],
    ["a change before the restore is never saved", "ChangeAtOnce", [], ["coins"]],
    ["a change just before the end is never saved", "ChangeAtLast", [0, ""], [1, "shell"]],
    ["a background write lands after the end", "WriteInFlight", "older", '"in flight"'],
    ["a damaged save is overwritten", "DamagedSave", [null, "null"], [true, '"half']],
    ["an owner never changes", "Owner", [], ["Toys/Ball passed to 2"]],
    [
      "an object stays with a player who has left",
      "HandOver",
      [["Ann left"], 2, 2],
      [["Toys/Ball passed to 1", "Ann left"], 1, 1],
    ],
    ["nothing starts without a scene descriptor", "NoDescriptor", [false, false], [true, false]],
    ["a variable passes for saved data", "UnsavedVariable", 5, 0],
    ["ClientSim's menu passes for the screen", "Menu", true, false],
    ["the frame rate stays changed", "TimeSettings", 90, 60],
    ["a load is left for Unity to crash on", "CrashOnExit", 1, 0],
  ])("without Playproof %s, and with it not", ([, name, bare, ours]) => {
    expect(seen[name]).toEqual({ bare, ours });
  });

  describe("in a world", () => {
    test("an allowlist that has moved is named", () => {
      expect(seen.Moved).toEqual([
        "the class VRC.Core.UnityEventFilter",
        "the lazy dictionary VRC.Core.UnityEventFilter._allowedUnityEventTargetTypes",
        expect.stringContaining("a constructor of two lists"),
        expect.stringContaining("ITestRunnerListener"),
      ]);
    });

    test("a master who leaves hands over the role and then the objects, and others keep theirs", () => {
      expect(seen.MasterLeaves).toEqual([
        ["Host", "Host", "Host"],
        ["Local", "Local", "Local", "Ann"],
      ]);
    });

    test("a start that times out leaves nothing running, and the saved data as it was", () => {
      expect(seen.RestoreNeverComes).toEqual([
        expect.stringContaining("did not end within 0.05 s."),
        false,
        false,
        0,
        '{"coins":7}',
      ]);
    });

    test("saved data is deleted only on request, and only the scene's own", () => {
      const [refusal, kept, left] = seen.Deleting;
      expect([refusal, kept.length]).toEqual([expect.stringContaining("End the session first"), 5]);
      expect(left).toEqual(["PlayerData_3_Farm (1)_2.json", "PlayerData_3_Farm 1.json"]);
    });
  });
});

test("headless, a test on the base class is checked and listed, and fails in Edit Mode as it would in Unity", async () => {
  const definition = {
    references: ["Playproof.Testing", "UnityEngine.TestRunner"],
    defineConstraints: ["UNITY_INCLUDE_TESTS"],
  };
  const fixture = (name, call) => `public class ${name} : Playproof.Testing.PlayModeTest {
    [UnityEngine.TestTools.UnityTest] public System.Collections.IEnumerator Steps() { yield return Driver.${call}(3); } }`;
  const project = makeProject({
    "Packages/manifest.json": {
      dependencies: { "com.playproof.unity": `file:${join(checkout, "unity")}`, "com.unity.test-framework": "1.4.6" },
    },
    "Assets/Play/Play.asmdef": { name: "Play", ...definition },
    "Assets/Play/Playing.cs": fixture("Playing", "Step"),
    "Assets/Edit/Edit.asmdef": { name: "Edit", ...definition, includePlatforms: ["Editor"] },
    "Assets/Edit/Editing.cs": fixture("Editing", "Step"),
  });
  const { report, test } = await runHeadless(project, ["--mode", "all"]);
  expect([test("Playing.Steps").status, report.unchecked?.members ?? 0]).toEqual(["needs-editor", 0]);
  expect(test("Editing.Steps")).toMatchObject({
    status: "failed",
    message: expect.stringContaining("needs Play Mode"),
  });
  writeFiles(project, { "Assets/Play/Playing.cs": fixture("Playing", "Stpe") });
  expect((await runHeadless(project, ["--mode", "all"])).report.problems).toMatchObject([{ code: "CS1061" }]);
});
