import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { execaNode, execaSync } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { lockHolder } from "../../src/editor/batch/project-lock.js";
import { UnityProcess } from "../../src/editor/batch/unity-process.js";
import { stopTree } from "../../src/shared/process/process-tree.js";
import { makeFolder, makeProject } from "../support/project.js";
import { holdProjectOpen, isAlive, makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { modelOf, runBatch, startEditor } from "./helpers.js";

const hanging = { tests: [{ name: "F.Hangs", ends: "hang" }], children: true };
const has = (program, flag) => execaSync(program, [flag], { reject: false }).code !== "ENOENT";
const hasPs = has("ps", "-A");
const hasLsof = hasPs && has("lsof", "-v");
const until = (check) => vi.waitFor(check, { timeout: 60_000 });
const untilTesting = (unity) => until(() => expect(unity.ran()).toHaveLength(1));
const built = new URL("../../dist/node/editor/batch/batch-editor.js", import.meta.url).href;

/** A run in a process of its own, as the leader of a group. It prints the last verdict. */
function runApart(unity, nodeOptions = []) {
  const folder = makeFolder({
    "run.mjs": `import { batchEditor } from ${JSON.stringify(built)};
      const options = { project: ${JSON.stringify(modelOf())}, signal: new AbortController().signal, onProgress() {} };
      for await (const { result } of batchEditor(process.argv[2], options).run({ mode: "edit" })) {
        if (result) console.log(result.verdict.status);
      }`,
  });
  return execaNode(join(folder, "run.mjs"), [unity.executable], { reject: false, detached: true, nodeOptions });
}

describe.runIf(standInRuns)("Unity's processes", () => {
  test("end on an abort, after progress was shown, and no other process does", async () => {
    const bystander = spawn("sleep", ["600"]);
    onTestFinished(() => void bystander.kill());
    const unity = makeUnity(hanging);
    const abort = new AbortController();
    const onProgress = (text) => {
      if (text === "Unity is running the tests") abort.abort(new Error("cancelled"));
    };
    const run = await runBatch(unity, { signal: abort.signal, onProgress });
    expect(run).toMatchObject({ error: { message: "cancelled" }, closed: { testsMayStillRun: false } });
    expect(unity.launches()[0].children).toHaveLength(2);
    expect([unity.running(), isAlive(bystander.pid)]).toEqual([[], true]);
  });

  test("end on close, even one that comes while Unity is being started", async () => {
    const unity = makeUnity(hanging);
    const { editor } = startEditor(unity);
    const first = editor.run({ mode: "edit" }).next();
    const outcome = first.catch(({ name }) => name);
    expect(await editor.close()).toEqual({ testsMayStillRun: false });
    expect([await outcome, unity.running()]).toEqual(["AbortError", []]);
  });

  test("end when Playproof's whole group is killed with SIGKILL", async () => {
    const unity = makeUnity({ ...hanging, ignoresSigterm: true });
    const playproof = runApart(unity);
    await untilTesting(unity);
    expect(unity.running()).toHaveLength(3);
    process.kill(-playproof.pid, "SIGKILL");
    await playproof;
    await until(() => expect(unity.running()).toEqual([]));
  });

  test("end when their guard is killed, and the run breaks", async () => {
    const unity = makeUnity(hanging);
    const run = runBatch(unity);
    await untilTesting(unity);
    process.kill(unity.launches()[0].parent, "SIGKILL");
    expect(await run).toMatchObject({ error: { kind: "broken" }, closed: { testsMayStillRun: false } });
    expect(unity.running()).toEqual([]);
  });

  test.runIf(hasLsof)("hold the project's lock on macOS, where a reader of the file does not", async () => {
    const root = makeProject({ "Temp/UnityLockfile": "" });
    const reader = await open(join(root, "Temp/UnityLockfile"));
    onTestFinished(() => reader.close());
    expect([await lockHolder(root, "darwin"), await lockHolder(root, "win32")]).toEqual([undefined, undefined]);
    const { pid } = await holdProjectOpen(root);
    expect(await lockHolder(root, "darwin")).toEqual({ pid });
  });

  test("can be kept open without tests, with an environment of their own", async () => {
    const root = makeProject({});
    const unity = makeUnity({ whileOpen: ["sh", "-c", 'echo "$GREETING" > greeting; sleep 600'] });
    const editor = new UnityProcess({ executable: unity.executable, root, env: { GREETING: "hello" } });
    onTestFinished(() => editor.stop());
    await until(() => expect(readFileSync(join(root, "greeting"), "utf8")).toBe("hello\n"));
    expect(editor.hasEnded).toBe(false);
    expect(await editor.stop()).toEqual({ mayStillRun: false });
    expect([unity.running(), editor.log.unityVersion]).toEqual([[], "6000.0.40f1"]);
  });

  test("may write a log that is larger than Playproof's memory", async () => {
    const run = await runApart(makeUnity({ tests: [{ name: "F.M" }], logMegabytes: 100 }), ["--max-old-space-size=40"]);
    expect([run.stdout, run.stderr]).toEqual(["passed", ""]);
  });

  test.runIf(hasPs)("are ended through ps on macOS, with a child that left the group", async () => {
    const unity = makeUnity({ children: true, ignoresSigterm: true });
    const editor = spawn(unity.executable, ["-projectPath", makeProject({})], { detached: true });
    await once(editor.stdout, "data");
    expect(await stopTree(editor.pid, { graceMs: 100, hasExited: () => false, platform: "darwin" })).toBe(true);
    expect(unity.running()).toEqual([]);
  });

  test("are asked and then forced through taskkill on Windows, and never once they have exited", async () => {
    const windows = makeFolder({ "System32/taskkill.exe": '#!/bin/sh\necho "$@" >> "$SystemRoot/calls"\n' });
    chmodSync(join(windows, "System32/taskkill.exe"), 0o755);
    vi.stubEnv("SystemRoot", windows);
    onTestFinished(() => void vi.unstubAllEnvs());
    const calls = () => (existsSync(join(windows, "calls")) ? readFileSync(join(windows, "calls"), "utf8") : "");
    const options = { graceMs: 50, hasExited: () => calls().includes("/f"), platform: "win32" };
    expect([await stopTree(77, options), await stopTree(77, options)]).toEqual([true, true]);
    expect(calls()).toBe("/pid 77 /t\n/pid 77 /t /f\n");
  });

  test("are not said to be gone when they cannot be ended", async () => {
    vi.stubEnv("SystemRoot", makeFolder());
    // Each look at the clock is a minute later, so that the wait is not sat out.
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 60_000));
    const isGone = await stopTree(77, { graceMs: 50, hasExited: () => false, platform: "win32" });
    clock.mockRestore();
    vi.unstubAllEnvs();
    expect(isGone).toBe(false);
  });
});
