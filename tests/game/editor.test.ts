import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { warnOfPendingSaves } from "../../dist/node/editor/saves/protect.js";
import { runSmoke, startGame } from "../../dist/node/index.js";
import { playproof } from "../support/cli.js";
import { startOpenEditor, stopOpenEditors } from "../support/open-editor.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { makeUnityLab, problemOf } from "./lab.js";

afterEach(async () => {
  await stopOpenEditors();
  vi.unstubAllEnvs();
});

/** A stand-in Editor whose Play Mode runs the lab game on the developer's own save. */
async function openEditor(scenario) {
  const [home, project] = [makeFolder(), makeUnityLab()];
  const env = { HOME: home, XDG_CONFIG_HOME: "", XDG_DATA_HOME: "", XDG_STATE_HOME: "" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const saveFolder = join(home, ".config/unity3d/Acme/Farm");
  writeFiles(saveFolder, { "farm.json": "100 hours" });
  const unity = await startOpenEditor(project, { saveFolder, ...scenario });
  const save = () => existsSync(join(saveFolder, "farm.json")) && readFileSync(join(saveFolder, "farm.json"), "utf8");
  return { project, unity, save, saveFolder, env };
}

describe.runIf(process.platform === "linux")("Play Mode in a stand-in for an open Editor", () => {
  test("a restart reloads the domain even when Play Mode does not, and the developer's save comes back", async () => {
    const { project, unity, save } = await openEditor({ keepsDomainOnPlay: true, unfocused: true });
    const game = await startGame({ project, on: "editor" });
    onTestFinished(() => game.close());
    for (const command of ["new 1", "save"]) await game.cmd(command);
    await game.restart();
    expect([await game.state("world"), save()]).toEqual([null, expect.stringContaining('"seed":1')]);
    await game.deleteSavedData();
    expect(save()).toBe(false);
    await game.close();
    expect(save()).toBe("100 hours");
    await unity.set({ unfocused: false });
    await unity.until(({ hasStartScene }) => !hasStartScene);
    expect([(await unity.state()).playing, unity.editorPrefs()]).toEqual([false, {}]);
  });

  test.for([
    ["save-load", { on: "editor" }],
    ["wiring", {}],
  ])("%s passes there", async ([check, options]) => {
    const { project, save } = await openEditor();
    expect(await runSmoke(check, { project, ...options })).toMatchObject({
      outcome: "passed",
      ranOn: "editor",
      problems: [],
    });
    expect(save()).toBe("100 hours");
  });

  test.for([
    [{ playing: true }, "editor-playing"],
    [{ dirtyScenes: ["Assets/Farm.unity"] }, "dirty-scenes"],
    [{ compileErrors: [{ message: "A.cs(1,1): error CS0103: no", file: "A.cs", line: 1, column: 1 }] }, "CS0103"],
  ])("with %j it is refused, and nothing is touched", async ([scenario, code]) => {
    const { project, unity } = await openEditor(scenario);
    expect(await problemOf(startGame({ project, on: "editor" }))).toMatchObject({ code });
    expect(await unity.state()).toMatchObject({ playing: Boolean(scenario.playing), reloads: 0 });
  });

  test("when the developer leaves Play Mode, the next call says so", async () => {
    const { project, unity, save } = await openEditor();
    const game = await startGame({ project, on: "editor" });
    onTestFinished(() => game.close());
    for (const command of ["new 1", "save"]) await game.cmd(command);
    await unity.set({ action: "cancel" });
    await unity.until(({ playing }) => !playing);
    expect(await problemOf(game.state("counter"))).toMatchObject({
      code: "game-crash",
      message: expect.stringContaining("left Play Mode"),
    });
    await game.close();
    expect(save()).toBe("100 hours");
  });

  test("a game that a shell left running gives the save back as soon as the developer stops it", async () => {
    const { project, unity, save, env } = await openEditor();
    for (const args of [
      ["start", "--editor"],
      ["cmd", "new 1"],
      ["cmd", "save"],
    ])
      await playproof(["game", ...args, project], { env });
    expect(save()).toContain("seed");
    await unity.set({ action: "cancel" });
    await expect.poll(save, { timeout: 60_000 }).toBe("100 hours");
  });

  test("what the developer saves in a Play Mode of their own, before the session ends, stays", async () => {
    const { project, unity, save, saveFolder } = await openEditor();
    const problems = [];
    const game = await startGame({ project, on: "editor", onProblem: ({ code }) => problems.push(code) });
    await unity.set({ action: "cancel" });
    await unity.until(({ hasStartScene }) => !hasStartScene);
    await unity.set({ playing: true });
    writeFiles(saveFolder, { "farm.json": "101 hours" });
    await game.close();
    expect([save(), (await unity.state()).playing, problems]).toEqual([
      "101 hours",
      true,
      expect.arrayContaining(["saves-kept-both"]),
    ]);
  });

  test.for([
    ["SIGINT", "100 hours"],
    ["SIGKILL", expect.stringContaining("seed")],
  ])(
    "after %s the game leaves Play Mode, and the developer's save is back or awaits recovery",
    async ([signal, expected]) => {
      const { project, unity, save, env } = await openEditor();
      const config = JSON.parse(readFileSync(join(project, "playproof.json"), "utf8"));
      writeFiles(project, {
        "playproof.json": { smoke: { ...config.smoke, play: ["save", { wait: "counter == 1" }] } },
      });
      const run = playproof(["smoke", "save-load", "--editor", project], { env });
      await vi.waitUntil(() => save() !== "100 hours", 60_000);
      run.kill(signal);
      await run;
      await unity.until(({ playing }) => !playing);
      expect(save()).toEqual(expected);
      const pending = await warnOfPendingSaves({ companyName: "Acme", productName: "Farm" });
      expect(pending).toHaveLength(signal === "SIGKILL" ? 1 : 0);
    },
  );
});
