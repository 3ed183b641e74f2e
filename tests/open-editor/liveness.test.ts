import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { checkout } from "../support/example.js";
import { everything, open, problemOf, run } from "./client.js";

const brief = { phaseTimeoutMs: 1500 };
const play = { ...everything, mode: "play" };
const waits = { name: "A.Waits", waits: true, mode: "play" };

test("an unfocused Editor barely advances, so it is woken, but only while it is wanted (report 4)", async () => {
  const { unity, client } = await open({ unfocused: true, tests: [{ name: "A.B", mode: "play", reloads: 1 }] });
  expect((await run(client, play)).verdicts).toEqual(["A.B passed"]);
  await client.close();
  const advance = async () => {
    const { frames } = await unity.state();
    await delay(300);
    return (await unity.state()).frames - frames;
  };
  await expect.poll(advance, { timeout: 60_000 }).toBe(0);
});

test("a focus workaround raises the wrong Editor, so focus is never taken and Editors go by project (report 16)", async () => {
  const [one, other] = await Promise.all(["One.B", "Other.B"].map((name) => open({ unfocused: true, tests: [name] })));
  expect((await run(other.client)).verdicts).toEqual(["Other.B passed"]);
  expect((await one.unity.state()).jobs).toEqual([]);

  const adapters = join(checkout, "unity/Editor");
  const source = readdirSync(adapters).map((name) => readFileSync(join(adapters, name), "utf8"));
  expect(source.join()).not.toMatch(/Focus|Foreground|EditorWindow|DllImport|Process\.Start/);
});

test("a dialog that blocks the main thread does not look like ordinary busyness (report 5)", async () => {
  const { unity, client } = await open({ blocked: true }, brief);
  expect(await problemOf(client.prepare())).toMatchObject({
    code: "editor-blocked",
    message: expect.stringMatching(/^Waited 1.5 s .* main thread has been blocked for .* 0 Editor frames \(now at 0\)/),
    hint: expect.stringContaining("dialog"),
  });
  expect((await unity.state()).held).toBe(true);
});

// One test, so that the deadlines pass side by side.
const deadlines = [
  ["editor-stalled", /finish A\.Waits\. It has stalled\. .* and 0 game frames/, { gameStalled: true, tests: [waits] }],
  ["editor-stalled", /Play Mode is paused/, { paused: true, tests: [waits] }],
  ["editor-timeout", /finish A\.Waits\. It advanced [1-9]\d* Editor .* and [1-9]\d* game frames/, { tests: [waits] }],
  ["editor-blocked", /finish A\.Waits\. Its main thread/, { tests: [{ ...waits, blocks: true }] }],
  ["editor-timeout", /import and compile/, { compilesForever: true }],
  ["editor-timeout", /has not come back/, { holdsReload: true }],
];

test("a deadline ends with its cause, and the Editor lives on", async () => {
  const outlast = async ([code, message, scenario]) => {
    const { unity, client } = await open(scenario, { phaseTimeoutMs: 3000 });
    expect((await run(client, play)).problem).toMatchObject({ code, message: expect.stringMatching(message) });
    expect((await unity.state()).frames).toBeGreaterThan(0);
  };
  await Promise.all(deadlines.map(outlast));
});

test.skipIf(process.platform === "win32")("a suspended Editor is blocked, not dead", async () => {
  const { unity, client } = await open({}, { phaseTimeoutMs: 300 });
  process.kill(unity.pid, "SIGSTOP");
  expect(await problemOf(client.prepare())).toMatchObject({
    code: "editor-blocked",
    message: expect.stringContaining("alive but answers nothing"),
  });
});

test("a crash keeps the verdicts before it and names the test", async () => {
  const { client } = await open({ tests: ["A.First", { name: "A.Crashes", crashes: true }, "A.Last"] });
  const { events, verdicts, problem } = await run(client);
  expect(verdicts).toEqual(["A.First passed"]);
  expect(events.at(-1)).toEqual({ type: "started", name: "A.Crashes" });
  expect(problem).toMatchObject({
    code: "editor-crash",
    message: expect.stringMatching(/\(process \d+\) ended .* finish A\.Crashes\. It was last seen at Editor frame \d+/),
  });
  expect(await client.close()).toEqual({ testsMayStillRun: false });
});

test("an Editor that dies during a reload is dead, not reloading", async () => {
  const { unity, client } = await open({ holdsReload: true });
  const running = run(client, play);
  await unity.until(({ held }) => held);
  await unity.kill();
  expect((await running).problem).toMatchObject({ code: "editor-crash" });
});
