import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { makeMachine, onWindows, pictureOf, platforms } from "./support/machine.js";

async function interrupted(platform = "linux") {
  const machine = makeMachine(platform);
  machine.write({ lost: "old 1", replayed: "old 2" });
  machine.setPrefs({ lost: "1", replayed: "2", "unity.player_session_count": "3" });
  await machine.interrupt();
  return { machine, journal: machine.shelf("pending").find((path) => path.endsWith("journal.json")) };
}

describe.skipIf(onWindows)("recovery", () => {
  it.each(platforms)(
    "on %s puts back what is missing, keeps both where they differ and says where",
    async (platform) => {
      const { machine } = await interrupted(platform);
      rmSync(join(machine.saves, "lost"));
      machine.write({ replayed: "new", added: "new" });
      const newer = { replayed: "new", added: "new", "unity.player_session_count": "4" };
      machine.setPrefs(newer);
      await machine.run(() => rmSync(machine.saves, { recursive: true }));
      expect(["lost", "replayed", "added"].map(machine.read)).toEqual(["old 1", "new", "new"]);
      expect(machine.prefs()).toEqual({ lost: "1", ...newer });
      expect(machine.codes()).toEqual(["saves-kept-both", "saves-recovered"]);
      const [{ message }, recovered] = machine.problems;
      const [file, prefs, ...more] = [...message.matchAll(/\(earlier: (.*?)\)/g)].map(([, path]) => path);
      expect([readFileSync(file, "utf8"), machine.prefs(prefs).replayed, more]).toEqual(["old 2", "2", []]);
      expect(message).toContain(join(machine.saves, "replayed"));
      expect(message).toContain(platform === "win32" ? '["replayed_h177"]' : "[replayed]");
      expect(recovered.message).toContain(join(machine.saves, "lost"));
    },
  );

  it.each([
    [{ ranNothing: true }, []],
    [{ developerPlays: true }, ["saves-kept-both", "saves-recovered"]],
  ])("leaves the developer's own progress in place when a run ends with %j", async (ending, codes) => {
    const machine = makeMachine();
    machine.write({ slot: "100 hours" });
    const protection = await machine.protect();
    machine.write({ slot: "101 hours" });
    await protection.restore({ testsMayStillRun: false, ...ending });
    expect([machine.read("slot"), machine.codes(), await machine.warnings()]).toEqual(["101 hours", codes, []]);
  });

  it("is asked for when tests may still run, by a warning that changes nothing", async () => {
    const machine = makeMachine();
    machine.write({ slot: "save" });
    expect([await machine.warnings(), await machine.recover(), existsSync(`${machine.home}/.local`)]).toEqual([
      [],
      [],
      false,
    ]);
    const protection = await machine.protect();
    expect(await machine.warnings()).toEqual([]);
    await protection.restore({ testsMayStillRun: true });
    const pending = {
      code: "saves-pending",
      severity: "warning",
      hint: expect.stringContaining("doctor --recover-saves"),
    };
    rmSync(machine.saves, { recursive: true });
    const before = pictureOf(machine.home);
    expect([...machine.problems, ...(await machine.warnings())]).toMatchObject([pending, pending]);
    expect(pictureOf(machine.home)).toEqual(before);
    await machine.recover();
    expect([machine.read("slot"), await machine.warnings()]).toEqual(["save", []]);
  });

  it("keeps the backup even if nothing differs, since the killed run's Editor may still write", async () => {
    const { machine } = await interrupted();
    await machine.recover();
    expect(machine.contents("kept")).toContain("old 1");
  });

  it.each([
    ["empty", () => ""],
    ["cut off", (text) => text.slice(0, 200)],
    ["null", () => "null"],
    ["without a version", (text) => text.replace('"version":1,', "")],
    ["leading out of the save folder", (text) => text.replace('["lost"', '["../lost"')],
  ])("keeps a backup whose journal is %s, and goes on", async (_, damage) => {
    const { machine, journal } = await interrupted();
    const damaged = damage(readFileSync(journal, "utf8"));
    writeFileSync(journal, damaged);
    await machine.run(() => {});
    expect(machine.codes()).toEqual(["saves-journal-damaged"]);
    expect(machine.contents("kept")).toEqual(expect.arrayContaining(["old 1", "old 2", damaged]));
  });

  it("refuses a newer journal by its version, and leaves it", async () => {
    const { machine, journal } = await interrupted();
    writeFileSync(journal, '{ "version": 2 }');
    const before = pictureOf(dirname(journal));
    const message = expect.stringContaining("version 2");
    await expect(machine.protect()).rejects.toMatchObject({ problems: [{ code: "saves-unprotected", message }] });
    expect(await machine.recover()).toMatchObject([{ code: "saves-not-restored", message }]);
    await machine.run(() => {}, { allowUnprotected: true });
    expect(pictureOf(dirname(journal))).toEqual(before);
  });

  it("never puts a damaged copy back, and brings back the rest", async () => {
    const { machine } = await interrupted();
    const copy = machine.shelf("pending").find((path) => path.endsWith("lost"));
    writeFileSync(copy, "rot 1");
    rmSync(machine.saves, { recursive: true });
    expect(await machine.recover()).toMatchObject([
      { code: "saves-not-restored", message: expect.stringContaining(copy) },
    ]);
    expect(["lost", "replayed"].map(machine.read)).toEqual([undefined, "old 2"]);
    expect(await machine.warnings()).toHaveLength(1);
  });
});
