import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { fixtureSource } from "../support/cases.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeProject, writeFiles } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { connect, connectRaw, patiently, runTool, serve, start } from "./servers.js";

const project = makeProject({
  "ProjectSettings/ProjectSettings.asset": "PlayerSettings:\n  companyName: Studio\n  productName: Game\n",
  "Assets/Editor/HudTests.cs": fixtureSource("HudTests", { Adds: "", Shows: 'new GUIContent("hud");' }),
});
beforeAll(() => compileAhead(project));

describe.runIf(standInRuns)("with a stand-in for Unity", () => {
  test("only MCP must be asked to start a batch Editor, and each view takes --unity", async () => {
    const unity = makeUnity({ tests: [{ name: "HudTests.Shows" }] });
    const args = [project, "--unity", unity.executable];
    const mcp = await connect([...args, "--wait", "150000"], { env: unity.env });
    expect(await mcp.result("tests-run", {})).toMatchObject({
      Summary: { Status: "Unknown", PassedTests: 1 },
      Hint: expect.stringContaining('"startEditor": true'),
    });
    expect(unity.launches()).toEqual([]);

    const http = await serve(args, { env: unity.env });
    const results = [
      await mcp.result("tests-run", { startEditor: true }),
      (await http.call("tests-run")).body.structured.result,
      JSON.parse((await start(["run-tool", "tests-run", ...args], { env: unity.env })).stdout).structured.result,
    ];
    for (const { Summary } of results) expect(Summary).toMatchObject({ Status: "Passed", RanInEditorTests: 1 });
  });

  describe.runIf(process.platform === "linux")("while a test in the Editor has overwritten a save", () => {
    async function startRun() {
      const unity = makeUnity();
      const place = ".config/unity3d/Studio/Game/slot1.json";
      const save = join(unity.home, place);
      writeFiles(unity.home, { [place]: "forty hours" });
      unity.rescript({ tests: [{ name: "HudTests.Shows", writes: { [save]: "a test's" }, ends: "hang" }] });
      const { child, call } = connectRaw([project, "--unity", unity.executable], { env: unity.env });
      call(1, "tests-run", { startEditor: true });
      await vi.waitUntil(() => unity.ran().length > 0, patiently);
      expect(readFileSync(save, "utf8")).toBe("a test's");
      return { unity, save, child };
    }

    test("a server whose client leaves ends the Editor and restores the save before it exits", async () => {
      const { unity, save, child } = await startRun();
      child.stdin.end();
      expect((await child).exitCode).toBe(0);
      expect([readFileSync(save, "utf8"), unity.running()]).toEqual(["forty hours", []]);
    });

    test("a server that is killed leaves no Editor, and the run's result says where the backup is", async () => {
      const { unity, child } = await startRun();
      child.kill("SIGKILL");
      const { error } = await runTool("tests-result", project, {}, { env: unity.env });
      expect(error).toMatch(/was killed.*saves.*backup/s);
      await expect.poll(unity.running, patiently).toEqual([]);
    });
  });
});
