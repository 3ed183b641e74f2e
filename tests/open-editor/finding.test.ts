import { cpSync, existsSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkOpenEditor } from "../../dist/node/editor/open/self-test.js";
import { startOpenEditor } from "../support/open-editor.js";
import { makeFolder } from "../support/project.js";
import { announcementOf, announcementPath, attach, open, optionsFor, problemOf, runtimes } from "./client.js";

test("only a living Editor of this very folder is trusted", async () => {
  const { root, unity } = await open({});
  const copy = makeFolder();
  expect(await attach(copy)).toBeUndefined();
  cpSync(root, copy, { recursive: true });
  expect(await attach(copy)).toBeUndefined();
  symlinkSync(root, join(copy, "link"), "junction");
  expect(await attach(join(copy, "link"))).toMatchObject({ kind: "open" });

  const announced = announcementOf(root);
  const attachTo = (content) => {
    writeFileSync(announcementPath(root), typeof content === "string" ? content : JSON.stringify(content));
    return attach(root);
  };
  for (const damaged of ["", "{", "null", { ...announced, pid: 0 }, { ...announced, token: "another Editor's" }]) {
    expect(await attachTo(damaged)).toBeUndefined();
  }
  const reloading = { ...announced, port: undefined, token: undefined };
  expect(await attachTo(reloading)).toBeDefined();
  utimesSync(announcementPath(root), new Date(0), new Date(0));
  expect(await attach(root)).toBeUndefined();

  await unity.kill();
  expect(await attachTo(announced)).toBeUndefined();
  expect(await attachTo(reloading)).toBeUndefined();
  // Its process id now belongs to something else.
  expect(await attachTo({ ...announced, pid: process.pid })).toBeUndefined();
});

test.for([
  [0, /older than Playproof/],
  [99, /9\.9\.9 \(protocol 99\), which is newer/],
])("a package of protocol %i is refused by name", async ([version, message]) => {
  const path = "Library/Playproof/open-editor/editor.json";
  const root = makeFolder({ [path]: "" });
  const announced = { version, packageVersion: "9.9.9", pid: process.pid, projectPath: root, port: "other" };
  writeFileSync(join(root, path), JSON.stringify(announced));
  expect(await problemOf((await attach(root)).prepare())).toMatchObject({
    code: "editor-package-mismatch",
    message: expect.stringMatching(message),
    hint: expect.stringMatching(version > 1 ? /^Update Playproof/ : /init --update-package/),
  });
});

test.for(runtimes)(
  "on %s the token is private, comes back when deleted, and goes when the Editor quits",
  async (runtime) => {
    const { root, unity } = await open({ runtime });
    const path = announcementPath(root);
    const isPrivate = () => process.platform === "win32" || (statSync(dirname(path)).mode & 0o777) === 0o700;
    expect(isPrivate()).toBe(true);
    rmSync(join(root, "Library"), { recursive: true });
    await unity.until(() => existsSync(path));
    expect(isPrivate()).toBe(true);
    await unity.set({ action: "quit" }).catch(() => {});
    expect(await unity.exited).toEqual([0, null]);
    expect(existsSync(path)).toBe(false);
  },
);

test.for([
  [false, { batchMode: true }],
  [true, { batchMode: true, env: { PLAYPROOF_SERVE: "1" } }],
  [false, { importWorker: true, env: { PLAYPROOF_SERVE: "1" } }],
])("serving is %s with %j", async ([serves, scenario]) => {
  const root = makeFolder();
  await startOpenEditor(root, scenario);
  expect(existsSync(join(root, "Library"))).toBe(serves);
});

test.for(runtimes)("the self-test passes on %s, with a reload and no test run", async (runtime) => {
  expect(await checkOpenEditor(optionsFor(makeFolder()))).toBeUndefined();
  const tests = ["A.B", "A.C", { name: "A.D", mode: "play" }];
  const { root, unity } = await open({ runtime, tests, unfocused: true, dirtyScenes: ["Untitled"] });
  const checks = await checkOpenEditor(optionsFor(root));
  expect(checks.map(({ status, detail }) => `${status}: ${detail}`)).toEqual([
    "ok: Unity 6000.0.40f1",
    "ok: it advances",
    "ok: all found; this test framework can cancel a run",
    "ok: 2 Edit Mode tests and 1 Play Mode test",
    "ok: reconnected, with SessionState intact",
  ]);
  expect(await unity.state()).toMatchObject({ reloads: 1, jobs: [], refreshes: 0, prefSaves: 0 });
});

test.for([
  ["editor-playing", 1, { playing: true }],
  ["editor-unsupported", 2, { missingInternals: ["EditorApplication.SignalTick"] }],
  ["editor-state-lost", 4, { losesSession: true }],
])("the self-test stops at %s", async ([code, step, scenario]) => {
  const { root, unity } = await open(scenario);
  const checks = await checkOpenEditor(optionsFor(root));
  expect(checks.map(({ status }) => status)).toEqual([
    ...Array(step).fill("ok"),
    "failed",
    ...Array(4 - step).fill("skipped"),
  ]);
  expect(checks[step].problems).toMatchObject([{ code }]);
  expect((await unity.state()).reloads).toBe(step === 4 ? 1 : 0);
});
