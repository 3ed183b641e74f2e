import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { makeFolder, writeFiles } from "../support/project.js";
import { makeMachine, onWindows, pictureOf, platforms } from "./support/machine.js";

const wipe = (path) => fs.rmSync(path, { recursive: true, force: true });

/** Gives everything a time long ago, which no file gets by accident. */
function age(folder) {
  for (const name of [...fs.readdirSync(folder, { recursive: true }), ""]) fs.lutimesSync(join(folder, name), 1e9, 1e9);
}

function machineWith(files, platform = "linux") {
  const machine = makeMachine(platform);
  machine.write(files);
  age(machine.saves);
  return machine;
}

function linkSaves(machine, target) {
  fs.mkdirSync(dirname(machine.saves), { recursive: true });
  fs.symlinkSync(target, machine.saves);
}

describe.skipIf(onWindows)("save files", () => {
  it.each(platforms)("come back with their times, modes and empty folders on %s", async (platform) => {
    const machine = machineWith({ "slot 1/världen.sav": new Uint8Array([0, 255, 13, 10]), "empty.sav": "" }, platform);
    fs.mkdirSync(join(machine.saves, "screenshots"));
    fs.chmodSync(join(machine.saves, "empty.sav"), 0o444);
    age(machine.saves);
    const before = pictureOf(machine.saves);
    await machine.run(() => wipe(dirname(machine.saves)));
    expect(pictureOf(machine.saves)).toEqual(before);
    expect(machine.problems).toEqual([]);
    expect([...machine.shelf("pending"), ...machine.shelf("scratch"), ...machine.shelf("lock")]).toEqual([]);
  });

  it("come back whatever the tests did to them", async () => {
    const path = fc.array(fc.constantFrom("a", "A", "__proto__"), { minLength: 1, maxLength: 3 });
    const change = fc.tuple(path, fc.constantFrom("one", "two", "folder", "link", "nothing"));
    const apply = (root, changes) => {
      for (const [names, kind] of changes) {
        const parents = names.slice(0, -1).map((_, index) => join(root, ...names.slice(0, index + 1)));
        for (const parent of parents) if (!fs.lstatSync(parent, { throwIfNoEntry: false })?.isDirectory()) wipe(parent);
        const target = join(root, ...names);
        fs.mkdirSync(dirname(target), { recursive: true });
        wipe(target);
        if (kind === "folder") fs.mkdirSync(target);
        else if (kind === "link") fs.symlinkSync("nowhere", target);
        else if (kind !== "nothing") fs.writeFileSync(target, kind);
      }
    };
    const property = fc.asyncProperty(fc.array(change), fc.array(change), async (played, tested) => {
      const machine = machineWith({ first: "save" });
      apply(machine.saves, played);
      age(machine.saves);
      const before = JSON.stringify(pictureOf(machine.saves));
      await machine.run(() => apply(machine.saves, tested));
      expect(JSON.stringify(pictureOf(machine.saves))).toBe(before);
      expect(machine.problems).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 30 });
  });

  it("are not rewritten when unchanged, and are when only the content changed", async () => {
    const machine = machineWith({ same: "1", touched: "2", sneaky: "3" });
    const stat = (name) => fs.statSync(join(machine.saves, name));
    const before = { same: stat("same"), touched: stat("touched") };
    await machine.run(() => {
      machine.write({ touched: "2", sneaky: "4" });
      fs.utimesSync(join(machine.saves, "sneaky"), 1e9, 1e9);
    });
    expect(stat("same")).toMatchObject({ ino: before.same.ino, ctimeMs: before.same.ctimeMs });
    expect(stat("touched")).toMatchObject({ ino: before.touched.ino, mtimeMs: 1e12 });
    expect(machine.read("sneaky")).toBe("3");
  });

  it("leave no folder where there was none", async () => {
    const machine = makeMachine();
    await machine.run(() => machine.write({ "slots/test.sav": "test" }));
    expect(fs.existsSync(dirname(machine.saves))).toBe(false);
  });

  it("that the run replaced or added are set aside for seven days", async () => {
    const machine = machineWith({ slot: "old" });
    await machine.run(() => machine.write({ slot: "played", "auto/1": "played more" }));
    expect(machine.contents("set-aside").sort()).toEqual(["played", "played more"]);
    const folder = /stays in (.*) for 7 days/.exec(machine.progress.join("\n"))[1];
    const dated = (days) => {
      const time = new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 19).replaceAll(":", ".");
      return `${time}Z-abcdef`;
    };
    writeFiles(dirname(folder), {
      [`${dated(6.9)}/file`]: "recent",
      [`${dated(7.1)}/file`]: "expired",
      "2001/file": "the user's own",
      [`../kept/${dated(900)}/file`]: "kept",
    });
    await machine.run(() => {});
    expect(machine.contents("set-aside").sort()).toEqual(["played", "played more", "recent", "the user's own"]);
    expect(machine.contents("kept")).toEqual(["kept"]);
  });

  it.skipIf(!fs.existsSync("/dev/shm"))("are set aside from another disk", async () => {
    const disk = fs.mkdtempSync("/dev/shm/playproof-");
    onTestFinished(() => wipe(disk));
    const machine = makeMachine();
    linkSaves(machine, disk);
    machine.write({ slot: "old" });
    await machine.run(() => {
      wipe(join(disk, "slot"));
      machine.write({ "slot/inner": "in a folder", added: "added" });
    });
    expect(fs.readdirSync(disk)).toEqual(["slot"]);
    expect(machine.read("slot")).toBe("old");
    expect(machine.contents("set-aside").sort()).toEqual(["added", "in a folder"]);
  });

  it("of other programs are neither measured, restored nor taken for newer saves", async () => {
    const others = [
      "Player.log",
      "Player-prev.log",
      "TestResults.xml",
      "Unity/local.1f/Analytics/values",
      "a/.DS_Store",
    ];
    const all = (content) => Object.fromEntries(others.map((name) => [name, content]));
    const machine = machineWith({ ...all("old"), "Unity/slot": "save", "a/Player.log": "save" });
    fs.truncateSync(join(machine.saves, "Player.log"), 3 * 2 ** 30);
    await machine.run(() => machine.write({ ...all("new"), "Unity/slot": "test", "a/Player.log": "test" }));
    expect(others.map(machine.read)).toEqual(others.map(() => "new"));
    expect(["Unity/slot", "a/Player.log"].map(machine.read)).toEqual(["save", "save"]);
    await machine.interrupt();
    machine.write(all("newer"));
    expect((await machine.recover()).map(({ code }) => code)).toEqual(["saves-recovered"]);
  });
});

describe.skipIf(onWindows)("links", () => {
  it("a save folder that is a link comes back, with what it leads to", async () => {
    const machine = makeMachine();
    const cloud = makeFolder({ slot: "save" });
    linkSaves(machine, cloud);
    await machine.run(() => {
      machine.write({ slot: "test", added: "test" });
      fs.unlinkSync(machine.saves);
      machine.write({ slot: "test again" });
    });
    expect(fs.readlinkSync(machine.saves)).toBe(cloud);
    expect(fs.readdirSync(cloud)).toEqual(["slot"]);
    expect(machine.read("slot")).toBe("save");
  });

  it("to a file, to nothing and in a circle come back", async () => {
    const machine = machineWith({ slot: "save" });
    const links = { file: join(makeFolder({ far: "far save" }), "far"), dangling: "nothing", loop: "loop", here: "." };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, join(machine.saves, name));
    await machine.run(() => {
      machine.write({ file: "test" });
      wipe(machine.saves);
    });
    for (const [name, target] of Object.entries(links)) expect(fs.readlinkSync(join(machine.saves, name))).toBe(target);
    expect(machine.read("file")).toBe("far save");
  });

  it("that a test makes are not followed", async () => {
    const machine = machineWith({ "slots/1": "save" });
    const elsewhere = makeFolder({ thesis: "years of work" });
    await machine.run(() => {
      wipe(join(machine.saves, "slots"));
      for (const name of ["slots", "new"]) fs.symlinkSync(elsewhere, join(machine.saves, name));
    });
    expect(fs.readdirSync(elsewhere)).toEqual(["thesis"]);
    expect(machine.read("slots/1")).toBe("save");
  });

  it.each(["", "Documents", "game", "game/Assets/Mods", ".config"])("to ~/%s do not roll work back", async (path) => {
    const machine = machineWith({ slot: "save" });
    const target = join(machine.home, path);
    writeFiles(target, { work: "before" });
    fs.symlinkSync(target, join(machine.saves, "link"));
    await machine.run(() => writeFiles(target, { work: "edited during the run" }));
    expect(machine.read("link/work")).toBe("edited during the run");
    expect(machine.codes()).toEqual(["saves-link-not-followed"]);
  });

  it("to a disk that has gone keep the backup, until it is back", async () => {
    const machine = makeMachine();
    const disk = join(machine.home, "disk");
    writeFiles(disk, { "saves/slot": "save" });
    linkSaves(machine, join(disk, "saves"));
    await machine.run(() => {
      wipe(join(disk, "saves/slot"));
      fs.renameSync(disk, `${disk}-unplugged`);
    });
    expect(machine.codes()).toEqual(["saves-not-restored"]);
    fs.renameSync(`${disk}-unplugged`, disk);
    await machine.recover();
    expect(machine.read("slot")).toBe("save");
  });
});

describe.skipIf(onWindows)("saves that cannot be backed up", () => {
  const causes = [
    ["linux", /limit of 2 GiB at .*slot/, ({ saves }) => fs.truncateSync(join(saves, "slot"), 2 ** 31 + 1)],
    ["linux", /limit of 64 levels/, (machine) => machine.write({ [`${"a/".repeat(65)}slot`]: "" })],
    ["linux", /part of the path is a file/, ({ home }) => writeFiles(home, { ".local/state": "" })],
    ["win32", /`reg.exe export .*` failed: FEHLER/, ({ home }) => writeFiles(home, { "store/fail-export": "" })],
    ["darwin", /`defaults export .*` failed: cfprefsd/, ({ home }) => writeFiles(home, { "store/fail-export": "" })],
    ["darwin", /`defaults export .*` failed: ENOENT/, ({ host }) => Object.assign(host.env, { PATH: host.home })],
    [
      "win32",
      /`reg.exe query .*` failed/,
      ({ home }) => writeFiles(home, { "store/fail-export": "", "store/fail-query": "" }),
    ],
    [
      "linux",
      /holds more than saves/,
      (machine) => {
        wipe(machine.saves);
        linkSaves(machine, machine.home);
      },
    ],
  ];
  if (process.getuid?.())
    causes.push(["linux", /slot: permission denied/, ({ saves }) => fs.chmodSync(`${saves}/slot`, 0)]);
  if (process.platform === "linux") {
    const inLatin1 = ({ saves }) => fs.writeFileSync(Buffer.concat([Buffer.from(`${saves}/`), Buffer.of(0xe9)]), "");
    causes.push(["linux", /not valid Unicode/, inLatin1]);
  }

  it.each(causes)("are refused on %s with %s, unless told to go on", async (platform, cause, spoil) => {
    const machine = machineWith({ slot: "save" }, platform);
    machine.setPrefs({ name: "Ada" });
    spoil(machine);
    const problem = { code: "saves-unprotected", message: expect.stringMatching(cause) };
    const hint = expect.stringMatching(/--allow-unprotected-saves.*allowUnprotectedSaves/);
    await expect(machine.protect()).rejects.toMatchObject({ kind: "broken", problems: [{ ...problem, hint }] });
    await machine.run(() => machine.write({ added: "test" }), { allowUnprotected: true });
    expect(machine.problems).toMatchObject([{ ...problem, severity: "warning" }]);
    expect(machine.read("added")).toBe("test");
    expect([...machine.shelf("pending"), ...machine.shelf("scratch")]).toEqual([]);
  });

  it("leave nothing behind when the run is cancelled, even if told to go on", async () => {
    const machine = machineWith({ slot: "save" });
    const cancel = new AbortController();
    const options = {
      signal: cancel.signal,
      allowUnprotected: true,
      onProgress: () => cancel.abort(new Error("stop")),
    };
    await expect(machine.protect(options)).rejects.toThrow("stop");
    expect([...machine.shelf("pending"), ...machine.shelf("lock"), ...machine.problems]).toEqual([]);
  });
});
