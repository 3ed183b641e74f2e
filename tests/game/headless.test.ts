import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { differencesBetween, runSmoke, scenario, startGame } from "../../dist/node/index.js";
import { playproof } from "../support/cli.js";
import { compileAhead } from "../support/compile-ahead.js";
import { copyExample } from "../support/example.js";
import { makeProject, writeFiles } from "../support/project.js";
import { makeUnityLab, problemOf } from "./lab.js";

const engine = `using System; using System.IO; using System.Threading.Tasks; using Playproof; using UnityEngine;
static class Engine {
  [HeadlessBoot] static async Task Boot() {
    Lab.Farm.SaveFolder = () => Application.persistentDataPath;
    Lab.Farm.Log = (type, text) => Debug.unityLogger.Log((LogType)Enum.Parse(typeof(LogType), type), text);
    Application.quitting += () => Lab.Farm.Quitting?.Invoke();
    await Task.Delay(100);
    hasBooted = Application.isPlaying;
  }
  [GameState("booted")] static bool hasBooted;
  [GameState("prefs")] static object Prefs => new { text = PlayerPrefs.GetString("a/b*é"), whole = PlayerPrefs.GetInt("n"), part = PlayerPrefs.GetFloat("f") };
  [GameCommand("prefs")] static void SetPrefs(string text, bool flush) {
    PlayerPrefs.SetString("a/b*é", text); PlayerPrefs.SetInt("n", -3); PlayerPrefs.SetFloat("f", 0.1f);
    if (flush) PlayerPrefs.Save();
  }
  [GameCommand("spawn")] static void Spawn() => new GameObject();
  [GameCommand("swallow")] static void Swallow() { try { _ = Time.deltaTime; } catch (Exception) { } }
  [GameCommand("background")] static async Task Background() => await Task.Run(Swallow);
  [GameCommand("move")] static Vector3 Move(Vector3 by) => by * 2;
  [GameCommand("write")] static void Write(string how, string path) {
    var own = Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.MyDocuments), "own.txt");
    File.WriteAllText(own, "new");
    switch (how) {
      case "text": File.WriteAllText(path, "new"); break;
      case "writer": new StreamWriter(path).Dispose(); break;
      case "stream": new FileStream(path, FileMode.Create).Dispose(); break;
      case "copy": File.Copy(own, path, true); break;
      case "replace": File.Replace(own, path, null); break;
      case "delete": new FileInfo(path).Delete(); break;
      case "move": new FileInfo(path).MoveTo(own + "2"); break;
      case "xml": new System.Xml.Linq.XElement("a").Save(path); break;
      case "read": new FileStream(path, FileMode.Open, FileAccess.Read).Dispose(); break;
    }
  }
  [GameCommand("touch")] static void Touch(string path) => File.WriteAllText(path, "touched");
  class Unit { public int Health; }
  class Kind { public readonly int Cost = 1; }
  [GameState("army")] static object army;
  [GameState("id")] static long id = 9007199254740993;
  [GameCommand("army")] static void Raise(bool sharesUnit, bool sharesKind, int cell) {
    var (unit, kind) = (new Unit(), new Kind());
    var routes = new System.Collections.Generic.Dictionary<int[], int> { [new[] { cell }] = 1 };
    army = new { unit, leader = sharesUnit ? unit : new Unit(), kind, favourite = sharesKind ? kind : new Kind(), routes };
  }
}`;

describe("headless", () => {
  let project;
  beforeAll(async () => {
    project = await compileAhead(makeUnityLab({ "Assets/Engine.cs": engine }));
  });
  afterEach(() => vi.unstubAllEnvs());
  const start = async () => {
    const game = await startGame({ project });
    onTestFinished(() => game.close());
    return game;
  };

  test("a start returns only after an async boot, and says what headless leaves out", async () => {
    const game = await start();
    expect([await game.state("booted"), game.caveats]).toEqual([true, [expect.stringContaining("no screen")]]);
    expect((await game.cmd("move 1,2.5,-3")).value).toEqual({ x: 2, y: 5, z: -6 });
    for (const call of [game.attempt.click("Play"), game.attempt.screenshot(), game.attempt.state("screen")]) {
      expect((await call).status).toBe("needs-screen");
    }
  });

  test("a trap fails the call by name and place, even if the game catches it, and then the scenario", async () => {
    const problem = await problemOf(
      scenario({ project }, async (game) => {
        await expect(game.cmd("spawn")).rejects.toThrow(
          /GameObject.* \(Assets\/Engine\.cs:16\) needs the Unity Editor/,
        );
        for (const command of ["swallow", "background"]) {
          expect(await game.attempt.cmd(command)).toMatchObject({
            status: "needs-editor",
            failReason: expect.stringContaining("Time.deltaTime"),
          });
        }
        expect(await game.state("counter")).toBe(0);
      }),
    );
    expect(problem).toMatchObject({ code: "error-logged", message: expect.stringContaining("GameObject") });
  });

  test("the developer's own files are out of the game's reach, unless that is allowed", async () => {
    writeFiles(project, { "Saves/slot.txt": "mine" });
    const slot = () => [readdirSync(join(project, "Saves")), readFileSync(join(project, "Saves/slot.txt"), "utf8")];
    const game = await start();
    for (const how of ["text", "writer", "stream", "copy", "replace", "delete", "move", "xml"]) {
      expect((await game.attempt.cmd(`write ${how} Saves/slot.txt`)).failReason, how).toMatch(
        /slot\.txt, outside the sandbox/,
      );
    }
    await game.cmd("write read Saves/slot.txt");
    expect([slot(), [...(await game.savedData()).keys()]]).toEqual([
      [["slot.txt"], "mine"],
      ["files/MyDocuments/own.txt"],
    ]);
    await scenario({ project, allowUnprotectedSaves: true }, (unguarded) => unguarded.cmd("touch Saves/slot.txt"));
    expect(slot()[1]).toBe("touched");
  });

  test("states differ in a shared object that can change, and in a dictionary's keys", async () => {
    const game = await start();
    const army = (words) => game.cmd(`army ${words}`).then(() => game.state("army"));
    const first = await army("true true 1");
    expect(differencesBetween(first, await army("true false 1"))).toEqual([]);
    expect(differencesBetween(first, await army("false true 1"))).toMatchObject([
      { path: "leader", expected: "the same object as unit", actual: "another object" },
    ]);
    expect(differencesBetween(first, await army("true true 2"))).toMatchObject([{ expected: "1", actual: "2" }]);
  });

  test("an integer beyond 2⁵³ does not equal its neighbour", async () => {
    const game = await start();
    const statusOf = async (value) => (await game.attempt.wait(`id == ${value}`, { timeoutMs: 0 })).status;
    expect(await Promise.all(['"9007199254740993"', '"9007199254740992"', "9007199254740992"].map(statusOf))).toEqual([
      "ok",
      "timeout",
      "invalid",
    ]);
  });

  test("a crash that a scenario catches still fails it", async () => {
    const caught = scenario({ project }, (game) => game.cmd("exit").catch(() => {}));
    expect(await problemOf(caught)).toMatchObject({ code: "game-crash" });
  });

  test("PlayerPrefs outlast a quit, and a kill only if they were saved, and can be replaced while it is stopped", async () => {
    const game = await start();
    await game.cmd("prefs one false");
    await game.restart();
    expect(await game.state("prefs")).toEqual({ text: "one", whole: -3, part: 0.1 });
    await game.cmd("prefs two true");
    await game.cmd("prefs three false");
    await game.kill();
    await game.start();
    expect(await game.state("prefs.text")).toBe("two");

    await game.stop();
    expect([...(await game.savedData()).keys()]).toEqual([
      "prefs/a%2Fb%2A%C3%A9.string",
      "prefs/n.int",
      "prefs/f.float",
    ]);
    await game.replaceSavedData(
      new Map([
        ["prefs/n.string", Buffer.from("x")],
        ["prefs/f.float", Buffer.from("2.5")],
      ]),
    );
    await game.start();
    expect(await game.state("prefs")).toEqual({ text: "", whole: 0, part: 2.5 });
  });

  test.for([
    ["save-load", "unsaved-field", "state-differs"],
    ["save-load", "stale-writer", "writer-outlives-session"],
    ["determinism", "unseeded", "nondeterministic"],
  ])("%s finds %s", async ([check, bug, code]) => {
    vi.stubEnv("LAB_BUG", bug);
    expect(await runSmoke(check, { project })).toMatchObject({ exitCode: 1, ranOn: "headless", problems: [{ code }] });
  });

  test("a check that reaches a trap is incomplete, and never a pass", async () => {
    const config = JSON.parse(readFileSync(join(project, "playproof.json"), "utf8"));
    onTestFinished(() => writeFiles(project, { "playproof.json": config }));
    writeFiles(project, { "playproof.json": { smoke: { ...config.smoke, play: ["buy", "swallow"] } } });
    expect(await runSmoke("save-load", { project })).toMatchObject({
      exitCode: 5,
      problems: [{ code: "needs-editor" }],
    });
  });
});

test("each member that is exposed in a way that cannot work is named at the start", async () => {
  const project = makeUnityLab({
    "Assets/Farm.cs": "",
    "Assets/Probes.cs": `using Playproof; class Bad {
      [GameCommand("a")] static async void Forgets() { await System.Threading.Tasks.Task.Yield(); }
      [GameCommand("b")] static void Takes(Bad other) { }
      [GameState("c")] static int one; [GameState("c")] static int two;
      [GamePredicate("d")] static int count;
      [HeadlessBoot] void Boot() { } }`,
  });
  const { code, message } = await problemOf(startGame({ project }));
  expect([code, message.split("\n  ").slice(1).sort()]).toEqual([
    "precondition-failed",
    [
      "Bad.Boot must be static.",
      "Bad.Forgets is async void, so its end cannot be seen. Return a Task.",
      "Bad.Takes takes a Bad, which no text can give.",
      "Bad.count is no bool.",
      'Bad.two takes the name "c", which is already in use.',
    ],
  ]);
});

test("a project without the package is told to add it", async () => {
  expect(await problemOf(startGame({ project: makeProject({}) }))).toMatchObject({
    hint: expect.stringContaining("playproof init"),
  });
});

describe("the example", () => {
  let example;
  beforeAll(async () => {
    example = await compileAhead(copyExample());
  });

  test.for(["save-load", "spawn-and-save", "load-corrupted", "old-saves", "determinism", "playability"])(
    "passes %s with no Unity",
    async (check) => {
      const { stdout, exitCode } = await playproof(["smoke", check, example]);
      expect([exitCode, stdout]).toEqual([
        0,
        expect.stringMatching(`real boot and scenes are skipped[^]*Passed: ${check} \\(headless`),
      ]);
    },
  );

  test.for([[[]], [["--headless"]]])("is told that wiring needs a screen, with %j", async ([flags]) => {
    const { stdout, exitCode } = await playproof(["smoke", "wiring", ...flags, example]);
    expect([exitCode, stdout]).toEqual([5, expect.stringContaining("This needs a screen.")]);
  });
});
