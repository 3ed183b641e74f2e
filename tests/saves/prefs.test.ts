import { existsSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defaults } from "../../src/editor/saves/store-defaults.js";
import { prefsFile } from "../../src/editor/saves/store-file.js";
import { registry } from "../../src/editor/saves/store-registry.js";
import { writeFiles } from "../support/project.js";
import { makeMachine, onWindows, platforms } from "./support/machine.js";

const MINE = { name: "Åsa 勇者", level: "7" };

function machineOn(platform) {
  const machine = makeMachine(platform);
  machine.setPrefs(MINE);
  return machine;
}

/** An open Editor that holds PlayerPrefs in memory, and writes all of them whenever it saves. */
function openEditor(machine, store = machine.store) {
  const editor = {
    memory: machine.prefs(store),
    replaced: 0,
    flush: async () => machine.setPrefs(editor.memory, store),
    async replace(prefs) {
      editor.replaced++;
      editor.memory = Object.fromEntries(prefs.map(({ key, value }) => [key, value]));
      await editor.flush();
    },
  };
  return editor;
}

describe.skipIf(onWindows).each(platforms)("PlayerPrefs on %s", (platform) => {
  it.each([[{}], [{ name: "test", added: "test" }]])("come back after the tests leave %j", async (left) => {
    const machine = machineOn(platform);
    await machine.run(() => machine.setPrefs(left));
    expect(machine.prefs()).toEqual(MINE);
    expect(machine.problems).toEqual([]);
  });

  it("are empty again if there were none, and what the run wrote is set aside", async () => {
    const machine = makeMachine(platform);
    await machine.run(() => machine.setPrefs({ added: "played" }));
    expect(machine.prefs()).toEqual({});
    expect(machine.shelf("set-aside").map(machine.prefs)).toEqual([{ added: "played" }]);
  });

  it("are not rewritten when unchanged", async () => {
    const machine = machineOn(platform);
    utimesSync(machine.store, 1e9, 1e9);
    await machine.run(() => {});
    expect(statSync(machine.store).mtimeMs).toBe(1e12);
  });

  it("are restored directly when the open Editor has died", async () => {
    const machine = machineOn(platform);
    const livePrefs = openEditor(machine);
    const crash = () => {
      machine.setPrefs({});
      livePrefs.flush = livePrefs.replace = () => Promise.reject(new Error("The Editor is gone."));
    };
    await machine.run(crash, { livePrefs });
    expect(machine.prefs()).toEqual(MINE);
    expect(await machine.warnings()).toEqual([]);
    if (platform === "win32") return expect(machine.problems).toEqual([]);
    // It may only be stuck, and write later.
    expect(machine.problems).toMatchObject([{ code: "saves-prefs-in-editor", severity: "warning" }]);
    expect(machine.shelf("kept").map(machine.prefs)).toContainEqual(MINE);
  });

  it("that an open Editor cannot save are not taken for backed up", async () => {
    const livePrefs = { flush: () => Promise.reject(new Error("The Editor does not answer.")) };
    await expect(machineOn(platform).protect({ livePrefs })).rejects.toMatchObject({
      problems: [{ code: "saves-unprotected", message: expect.stringContaining("does not answer") }],
    });
  });
});

describe.skipIf(onWindows).each([
  ["linux", ".local/share/unity3d/Små Spel/Colony/prefs"],
  ["darwin", "store/com.Små Spel.Colony"],
])("an Editor that holds PlayerPrefs in memory on %s", (platform, otherStore) => {
  it("gets them back, those that it had not saved included", async () => {
    const machine = machineOn(platform);
    const livePrefs = openEditor(machine);
    livePrefs.memory.unsaved = "yes";
    await machine.run(() => Object.assign(livePrefs, { memory: { added: "test" } }), { livePrefs });
    expect(livePrefs.memory).toEqual({ ...MINE, unsaved: "yes" });
    expect(machine.prefs()).toEqual(livePrefs.memory);
    expect(machine.problems).toEqual([]);
  });

  it("is left alone when the tests changed nothing", async () => {
    const machine = machineOn(platform);
    const livePrefs = openEditor(machine);
    await machine.run(() => {}, { livePrefs });
    expect(livePrefs.replaced).toBe(0);
  });

  it("gets its own store's values when a built game changed another store", async () => {
    const machine = machineOn(platform);
    const store = join(machine.home, otherStore);
    machine.setPrefs({ editors: "own" }, store);
    const livePrefs = openEditor(machine, store);
    await machine.run(() => machine.setPrefs({ level: "8" }), { livePrefs });
    expect([livePrefs.memory, machine.prefs(store)]).toEqual([{ editors: "own" }, { editors: "own" }]);
    expect(machine.prefs()).toEqual(MINE);
  });

  it("keeps its newer values in a recovery, and gets the missing ones", async () => {
    const machine = machineOn(platform);
    const livePrefs = openEditor(machine);
    await machine.interrupt({ livePrefs });
    livePrefs.memory = { level: "8" };
    await machine.recover({ livePrefs });
    expect(livePrefs.memory).toEqual({ ...MINE, level: "8" });
  });
});

describe.skipIf(onWindows)("PlayerPrefs", () => {
  it.each(["win32", "darwin"])("stay in the backup when the import fails on %s", async (platform) => {
    const machine = machineOn(platform);
    await machine.run(() => {
      machine.setPrefs({});
      writeFiles(machine.home, { "store/fail-import": "" });
    });
    expect(machine.problems).toMatchObject([
      { code: "saves-not-restored", hint: expect.stringContaining("--recover-saves") },
    ]);
    rmSync(join(machine.home, "store/fail-import"));
    await machine.recover();
    expect(machine.prefs()).toEqual(MINE);
  });

  it("in the file that Linux games share get missing keys back, and keep other games' changes", async () => {
    const machine = makeMachine();
    const shared = join(machine.home, ".config/unity3d/unknown/unknown/prefs");
    machine.setPrefs({ mine: "1", theirs: "1" }, shared);
    await machine.run(() => machine.setPrefs({ theirs: "2", added: "2" }, shared));
    expect(machine.prefs(shared)).toEqual({ mine: "1", theirs: "2", added: "2" });
    expect(machine.problems).toMatchObject([{ code: "saves-kept-both", message: expect.stringContaining("[theirs]") }]);
    expect(machine.shelf("kept").map(machine.prefs)).toContainEqual({ mine: "1", theirs: "1" });
  });

  it("in a damaged file come back byte for byte, and are not merged", async () => {
    const machine = makeMachine();
    const torn = machine.prefsText(MINE).slice(0, -30);
    machine.write({ prefs: torn });
    await machine.run(() => machine.setPrefs({}));
    expect(readFileSync(machine.store, "utf8")).toBe(torn);
    await machine.interrupt();
    machine.setPrefs({ level: "8" });
    expect((await machine.recover()).map(({ code }) => code)).toContain("saves-kept-both");
    expect(machine.prefs()).toEqual({ level: "8" });
    expect(machine.contents("kept")).toContain(torn);
  });

  it("that an open Editor cannot be sent are kept, with a warning", async () => {
    const machine = makeMachine();
    const text =
      '<unity_prefs version_major="1" version_minor="1"><pref name="best" type="float">inf</pref></unity_prefs>';
    machine.write({ prefs: text });
    await machine.run(() => rmSync(machine.store), { livePrefs: { flush: async () => {}, replace: async () => {} } });
    expect(machine.codes()).toEqual(["saves-prefs-in-editor"]);
    expect(existsSync(machine.store) && machine.read("prefs")).toBe(text);
  });
});

describe("the stores' formats", () => {
  const prefsIn = (store, text) => [...store.parse(Buffer.from(text))].map((entry) => store.toPref(...entry));

  it("Linux", () => {
    const text = `\uFEFF<?xml version="1.0"?>\r\n<unity_prefs version_major="1" version_minor="1">\r
\t<pref name="a &amp; &quot;b&#x22;&#10;" type="int">-5</pref>\r
\t<pref name="volume" type="float">1e-05</pref>\r
\t<pref name="name" type="string">w4VzYQ==</pref><pref name="none" type="string" />\r
</unity_prefs>\r\n`;
    expect(prefsIn(prefsFile, text)).toEqual([
      { key: 'a & "b"\n', type: "int", value: -5 },
      { key: "volume", type: "float", value: 0.00001 },
      { key: "name", type: "string", value: "Åsa" },
      { key: "none", type: "string", value: "" },
    ]);
  });

  it("macOS", () => {
    const text = `<plist version="1.0">\n<dict>
\t<key>a&lt;b</key>\n\t<string> two\nlines\u0001 &amp;amp; </string>
\t<key>nested</key>\n\t<dict><key>inner</key><array><true/></array></dict>
\t<key>level</key>\n\t<integer>7</integer>
\t<key></key>\n\t<real>0.5</real>
\t<key>none</key>\n\t<string/>
</dict>\n</plist>\n`;
    expect(prefsIn(defaults, text)).toEqual([
      { key: "a<b", type: "string", value: " two\nlines\u0001 &amp; " },
      undefined,
      { key: "level", type: "int", value: 7 },
      { key: "", type: "float", value: 0.5 },
      { key: "none", type: "string", value: "" },
    ]);
    expect(defaults.parse(Buffer.from(text.slice(0, -20)))).toBeUndefined();
  });

  it("Windows", () => {
    const lines = [
      "\uFEFFWindows Registry Editor Version 5.00\r\n\r\n[HKEY_CURRENT_USER\\Software\\A [1]\\B]",
      '"level_h1"=dword:00000007',
      '"volume_h2"=hex(4):00,00,00,00,00,00,e0,3f',
      '"say \\"a\\"=\\\\_h3"=hex:41,42,\\\r\n  43,00',
      '"none"=hex:',
      '@="two\r\n[lines]"',
      "\r\n[HKEY_CURRENT_USER\\Software\\A [1]\\B\\Other]",
      '"other"=dword:00000001\r\n\r\n',
    ];
    expect(Object.fromEntries(registry.parse(Buffer.from(lines.join("\r\n"), "utf16le")))).toEqual({
      '"level_h1"': "dword:00000007",
      '"volume_h2"': "hex(4):00,00,00,00,00,00,e0,3f",
      '"say \\"a\\"=\\\\_h3"': "hex:41,42,43,00",
      '"none"': "hex:",
      "@": '"two\r\n[lines]"',
    });
    expect(registry.parse(Buffer.from(`${lines[0]}\r\n"torn`, "utf16le"))).toBeUndefined();
  });
});
