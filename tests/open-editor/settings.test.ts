import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeFolder } from "../support/project.js";
import { open, problemOf, run, runtimes } from "./client.js";

const own = { ApplicationIdleTime: 16 };
const changed = { ApplicationIdleTime: 0, InteractionMode: 1 };
const sharedPrefs = (prefs = own) => join(makeFolder({ "prefs.json": prefs }), "prefs.json");

async function runningEditor(editorPrefsFile, runtime) {
  const { unity, client } = await open({ runtime, editorPrefsFile, tests: [{ name: "A.Waits", waits: true }] });
  const running = run(client);
  await unity.until(({ ran }) => ran.length > 0);
  return { unity, finish: () => unity.set({ released: true }).then(() => running) };
}

test.for(runtimes)(
  "an interrupted run leaves settings changed: not on %s, even after a crash (report 17)",
  async (runtime) => {
    const editorPrefsFile = sharedPrefs();
    const { unity } = await runningEditor(editorPrefsFile, runtime);
    await unity.kill();
    expect(unity.editorPrefs()).toMatchObject(changed);
    await open({ runtime, editorPrefsFile });
    expect(unity.editorPrefs()).toEqual(own);
  },
);

test.for(runtimes)(
  "of two Editors on %s that share the settings, the last to finish restores them",
  async (runtime) => {
    const editorPrefsFile = sharedPrefs();
    const first = await runningEditor(editorPrefsFile, runtime);
    const second = await runningEditor(editorPrefsFile, runtime);
    await first.finish();
    expect(first.unity.editorPrefs()).toMatchObject(changed);
    await second.finish();
    expect(first.unity.editorPrefs()).toEqual(own);
  },
);

test("quitting restores the settings, except one that the user changed meanwhile", async () => {
  const { unity } = await runningEditor(sharedPrefs());
  writeFileSync(unity.editorPrefsFile, JSON.stringify({ ...unity.editorPrefs(), ApplicationIdleTime: 33 }));
  await unity.set({ action: "quit" }).catch(() => {});
  await unity.exited;
  expect(unity.editorPrefs()).toEqual({ ApplicationIdleTime: 33 });
});

test("a newer package's journal is left alone, and so are the settings", async () => {
  const editorPrefsFile = sharedPrefs({ ...own, "Playproof.ChangedSettings": '{"version":2}' });
  const before = readFileSync(editorPrefsFile, "utf8");
  const { finish } = await runningEditor(editorPrefsFile);
  expect((await finish()).error).toBeUndefined();
  expect(readFileSync(editorPrefsFile, "utf8")).toBe(before);
});

test("a test that clears PlayerPrefs does not erase the run's id, so the call returns (report 14)", async () => {
  const { unity, client } = await open({
    playerPrefs: [{ key: "gold", type: "int", bits: 5 }],
    tests: [{ name: "A.Clears", clearsPrefs: true, reloads: 1 }, "A.Last"],
  });
  expect(await run(client)).toMatchObject({ verdicts: ["A.Clears passed", "A.Last passed"], error: undefined });
  expect((await unity.state()).playerPrefs).toEqual([]);
});

test.for(runtimes)("PlayerPrefs are replaced exactly on %s, or not at all", async (runtime) => {
  const { unity, client } = await open({ runtime, playerPrefs: [{ key: "stray", type: "int", bits: 1 }] });
  const text = 'é 😀 \ud800 \0 \r\n \u2028 "\\';
  const floats = [Number.NaN, Infinity, -Infinity, -0, Math.fround(0.1), 2 ** -149];
  await client.close();
  await client.livePrefs.replace([
    { key: text, type: "string", value: text },
    { key: "", type: "string", value: "" },
    { key: "least", type: "int", value: -(2 ** 31) },
    ...floats.map((value, index) => ({ key: `float${index}`, type: "float", value })),
  ]);
  const { playerPrefs, prefSaves } = await unity.state();
  expect(playerPrefs.slice(0, 3)).toEqual([
    { key: text, type: "string", text },
    { key: "", type: "string", text: "" },
    { key: "least", type: "int", bits: -(2 ** 31) },
  ]);
  expect([...new Float32Array(Int32Array.from(playerPrefs.slice(3), ({ bits }) => bits).buffer)]).toEqual(floats);
  expect(prefSaves).toBe(1);

  const tooLarge = [{ key: "big", type: "int", value: 2 ** 31 }];
  expect(await problemOf(client.livePrefs.replace(tooLarge))).toMatchObject({ code: "editor-request-failed" });
  await unity.set({ playing: true });
  expect(await problemOf(client.livePrefs.replace([]))).toMatchObject({ code: "editor-playing" });
  await client.livePrefs.flush();
  expect(await unity.state()).toMatchObject({ playerPrefs, prefSaves: 2 });
});
