import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { startChild } from "./support/child.js";
import { makeMachine, onWindows } from "./support/machine.js";

const ended = { testsMayStillRun: false };
const worktreeOf = ({ home }, names = {}) => ({ root: join(home, "worktree"), ...names });
const busy = (runId) => ({
  code: "editor-busy",
  message: expect.stringMatching(new RegExp(`^Another test run is already in progress.*${runId}`)),
});

async function holdInChild(machine, writes) {
  const child = startChild(machine, { action: "hold", writes });
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return { child };
}

describe.skipIf(onWindows)("the lock on a game's saves", () => {
  it("refuses a second run of the project at once, even if told to go on, and so does recovery", async () => {
    const machine = makeMachine();
    const first = await machine.protect();
    const second = machine.protect({ runId: "run-2", allowUnprotected: true });
    await expect(second).rejects.toMatchObject({ problems: [busy("run-1")] });
    expect(await machine.recover()).toMatchObject([busy("run-1")]);
    expect(machine.progress.join()).not.toContain("Waiting");
    expect(machine.shelf("pending")).toHaveLength(1);
    await first.restore(ended);
  });

  it("makes another project folder wait, up to a limit or until it is cancelled", async () => {
    const machine = makeMachine();
    const first = await machine.protect();
    const project = worktreeOf(machine);
    await expect(machine.protect({ project, waitMs: 200 })).rejects.toMatchObject({ problems: [busy("run-1")] });
    const cancel = new AbortController();
    const onProgress = (text) => cancel.abort(new Error(text));
    await expect(machine.protect({ project, signal: cancel.signal, onProgress })).rejects.toThrow(
      "Waiting for run run-1",
    );
    await first.restore(ended);
  });

  it.each([
    ["win32", true],
    ["darwin", true],
    ["linux", false],
  ])("on %s is shared by names in another case: %s", async (platform, isShared) => {
    const machine = makeMachine(platform);
    const first = await machine.protect();
    const project = worktreeOf(machine, { companyName: "SMÅ SPEL", productName: "colony" });
    const outcome = await machine.run(() => {}, { project, waitMs: 0 }).catch((error) => error.problems[0]);
    expect(outcome).toEqual(isShared ? expect.objectContaining(busy("run-1")) : undefined);
    await first.restore(ended);
  });

  it("holds while its process is suspended, and passes to a waiting run when that is killed", async () => {
    const machine = makeMachine();
    machine.write({ slot: "save" });
    const { child } = await holdInChild(machine, [[machine.saves, null]]);
    child.kill("SIGSTOP");
    await expect(machine.protect()).rejects.toMatchObject({ problems: [busy("run-child")] });
    expect(await machine.warnings()).toEqual([]);
    const onProgress = () => child.kill("SIGKILL");
    await machine.run(() => expect(machine.read("slot")).toBe("save"), { project: worktreeOf(machine), onProgress });
    expect(machine.codes()).toEqual(["saves-recovered"]);
    expect(machine.shelf("lock")).toEqual([]);
  });

  it("lets runs that start together, over a dead one's claim, in one at a time", async () => {
    const machine = makeMachine();
    machine.write({ slot: "save" });
    await startChild(machine, { action: "die" });
    const seen = [];
    const runs = Array.from({ length: 8 }, async (_, index) => {
      machine.write({ [`../worktree-${index}/.keep`]: "" });
      const protection = await machine.protect({ project: { root: join(machine.saves, `../worktree-${index}`) } });
      seen.push(machine.read("slot"));
      machine.write({ slot: "test" });
      await protection.restore(ended);
    });
    await Promise.all(runs);
    expect([...seen, machine.read("slot")]).toEqual(Array(9).fill("save"));
    expect(machine.codes()).toEqual(["saves-recovered"]);
  });
});
