import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runSmoke, startGame } from "../../dist/node/index.js";
import { makePageGame, noBrowser, play } from "./games.js";

const skipped = noBrowser ? `: ${noBrowser}` : "";

/** A page whose one command runs whatever a test gives it. */
const scripted = `
  const AsyncFunction = (async () => {}).constructor;
  window.kept = {};
  window.open = (name, version) => new Promise((resolve) => {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => opening.result.createObjectStore("slots").createIndex("by-day", "day");
    opening.onsuccess = () => resolve(opening.result);
  });
  window.slots = async (use) => {
    const transaction = (window.database ??= await open("saves", 3)).transaction("slots", "readwrite");
    const request = use(transaction.objectStore("slots"));
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    return request.result;
  };
  expose({
    commands: { run: command("", [{ code: "string" }], (code) => new AsyncFunction(JSON.parse(code))()) },
    state: { kept: () => kept },
  });`;

describe.skipIf(noBrowser)(`a page${skipped}`, () => {
  let game;
  beforeAll(async () => {
    game = await startGame({ project: makePageGame(scripted) });
  });
  afterAll(() => game.close());

  const lineOf = (code) => `run ${JSON.stringify(JSON.stringify(code))}`;
  const run = async (code, options) => (await game.cmd(lineOf(code), options)).value;
  const show = (html) => run(`document.body.innerHTML = ${JSON.stringify(html)}; kept = {};`);

  test("gets clicks and keys as trusted events, each held for a frame", async () => {
    await show('<button style="margin: 40px">Go</button><input id="name">');
    await run(`
      kept.events = [];
      for (const type of ["pointerdown", "click", "keydown", "keyup"])
        addEventListener(type, (event) => kept.events?.push([type, event.isTrusted, event.code ?? event.target.localName].join()));
      onpointerdown = () => requestAnimationFrame(() => kept.events?.push("frame"));`);
    await game.click("Go");
    await game.press("ArrowLeft", "down");
    await game.press("a");
    await game.press("ArrowLeft", "up");
    await game.click("@399,299");
    expect(await game.state("kept.events")).toEqual([
      ...["pointerdown,true,button", "frame", "click,true,button"],
      ...["keydown,true,ArrowLeft", "keydown,true,KeyA", "keyup,true,KeyA", "keyup,true,ArrowLeft"],
      ...["pointerdown,true,html", "frame", "click,true,html"],
    ]);
    await game.click("name");
    await game.press("b");
    expect(await game.state("screen")).toContainEqual({ Path: "name", Text: "b" });
    expect(await game.attempt.press("Spcae")).toMatchObject({ status: "invalid" });
    expect(await game.attempt.click("@400,10")).toMatchObject({ status: "invalid" });
  });

  test("shows only what a player can see", async () => {
    await show(`
      <p>Coins: <b>3</b><i hidden>secret</i></p>
      <p style="opacity: 0">faded</p><p style="visibility: hidden">hidden</p>
      <p style="position: absolute; left: -500px">off the page</p>
      <div style="height: 0; overflow: hidden"><p>cut off</p></div>
      <p style="color: transparent">clear</p><p style="width: 1px; height: 1px; overflow: hidden">for readers</p>
      <button id="buy" disabled>Buy <span style="display: contents">2</span></button><img id="icon" width="9" height="9">`);
    const shown = (await game.state("screen")).map(({ Path, Text }) => `${Path}=${Text}`);
    expect(shown.filter((each) => each !== "p=")).toEqual(["p=Coins: 3", "buy=Buy 2", "icon="]);
    await expect(game.click("buy")).rejects.toThrow("It is disabled.");
  });

  test("has its errors logged, however they come about", async () => {
    await run('setTimeout(function late() { throw new RangeError("thrown") })', { until: "log_match:thrown" });
    await run('Promise.reject(new Error("rejected"))', { until: "log_match:rejected" });
    await run(
      'await fetch("/sheep.png"); await fetch("/fallback/goat.png"); console.error("%c%s sheep", "color: red", 2, { a: 1 }); console.assert(false, "sure"); kept.answer = confirm("Sure?")',
    );
    await expect.poll(() => game.errors()).toHaveLength(6);
    const errors = game.takeErrors();
    expect(errors.map(({ type, message }) => `${type}: ${message}`).sort()).toEqual([
      "Assert: sure",
      "Error: 2 sheep {a: 1}",
      expect.stringMatching(/^Error: .*answered with a page.*\/goat\.png$/),
      expect.stringMatching(/^Error: .*404.*\/sheep\.png$/),
      "Exception: Error: rejected",
      "Exception: RangeError: thrown",
    ]);
    expect([errors[0].stackTrace, await game.state("kept.answer")]).toEqual([expect.stringContaining("at late"), true]);
  });

  test("that reloads fails the call in flight and the scenario, and can be driven again", async () => {
    const result = await game.attempt.cmd(lineOf("location.reload(); await new Promise(() => {})"));
    expect(result).toMatchObject({ status: "failed", failReason: expect.stringContaining("reloaded") });
    expect(await game.state("kept")).toEqual({});
    expect(game.takeErrors()).toMatchObject([
      { type: "Error", message: expect.stringContaining("The page was reloaded") },
    ]);
  });

  test("keeps localStorage and IndexedDB over a restart, and gets them back from a copy", async () => {
    const stored = `{
      day: 3, $: "tag", nothing: undefined, odd: NaN, big: 2n ** 70n, when: new Date(5), pattern: /a/g,
      prices: new Map([[1, new Set(["a"])]]), bytes: new Int16Array([-1, 2]), file: new File(["é"], "a.txt", { type: "text/plain", lastModified: 7 }),
    }`;
    await run(`
      const value = ${stored};
      value.self = value;
      await slots((store) => store.put(value, ["slot", 1]));
      localStorage.setItem("a/b é", "half \\ud83d pair");
      addEventListener("pagehide", () => { localStorage.setItem("", "on quitting"); console.error("last words") });`);
    const read = async () =>
      run(`
        const { file, ...value } = await slots((store) => store.index("by-day").get(3));
        return [database.version, Object.keys(value), value.self === value.self.self, { ...value, self: 0 }, file.name, file.lastModified, await file.text(), localStorage.getItem("a/b é") === "half \\ud83d pair"];`);
    const expected = await read();
    expect(expected.slice(4)).toEqual(["a.txt", 7, "é", true]);

    await game.restart();
    expect(game.takeErrors()).toMatchObject([{ message: "last words" }]);
    expect(await read()).toEqual(expected);
    const copy = await game.savedData();
    expect([...copy.keys()].sort()).toEqual(["prefs/.string", "prefs/a%2Fb%20%C3%A9.string", "prefs/saves.database"]);

    await game.deleteSavedData();
    expect(await run("return [localStorage.length, await slots((store) => store.count())]")).toEqual([0, 0]);
    await game.replaceSavedData(copy);
    expect(await read()).toEqual(expected);

    const other = await play(makePageGame(scripted));
    expect(await other.savedData()).toEqual(new Map());
    await other.kill();
    await other.replaceSavedData(copy);
    await other.start();
    expect(await other.savedData()).toEqual(copy);
    await expect(other.replaceSavedData(new Map([["files/a", Buffer.of(1)]]))).rejects.toThrow("no save folder");
  });

  test("has all of localStorage after an orderly restart, even if the browser did not write it", async () => {
    await run('localStorage.large = "x".repeat(3e6)');
    await game.stop();
    const sandboxes = join(game.root, "Library/Playproof/sandboxes");
    const [profile] = readdirSync(sandboxes, { recursive: true }).filter((path) => path.endsWith("Local Storage"));
    rmSync(join(sandboxes, profile), { recursive: true });
    await game.start();
    expect(await run("const { length } = localStorage.large; localStorage.clear(); return length")).toBe(3e6);
  });

  test("that was killed has the saves that are really on disk", async () => {
    await game.deleteSavedData();
    await run('await slots((store) => store.put("late", 1))');
    await game.kill();
    expect(String((await game.savedData()).get("prefs/saves.database"))).toContain('"late"');
  });
});

describe.skipIf(noBrowser)(`a check in a browser${skipped}`, () => {
  const smoke = { state: "world", newGame: "new", play: "grow", save: "save", load: "load", settleMs: 30 };
  const gameThatSaves = (save, load) => `
    ${scripted}
    let world;
    expose({
      state: { world: () => world },
      commands: { new: () => void (world = { size: 0 }), grow: () => void world.size++, save: async () => { ${save} }, load: async () => { ${load} } },
    });`;

  test("fails a save that lasts only as long as the tab", async () => {
    const game = gameThatSaves(
      "localStorage.saved = 1; sessionStorage.size = world.size",
      "world = { size: Number(sessionStorage.size ?? 0) }",
    );
    const report = await runSmoke("save-load", { project: makePageGame(game, { smoke }) });
    expect(report).toMatchObject({ outcome: "failed", problems: [{ code: "load-regenerates" }] });
  });

  test("fails wiring on a canvas that lists the change and does not draw it", async () => {
    const game = `${gameThatSaves("", "")}
      document.body.innerHTML = "<canvas></canvas>";
      expose({ engine: { widgets: () => [{ path: "size", text: \`Size \${world?.size}\`, bounds: { x: 0, y: 0, width: 50, height: 20 } }] } });`;
    const wiring = { screens: [{ name: "first" }], change: { do: "grow", shows: "Size 1" }, click: "size" };
    const report = await runSmoke("wiring", { project: makePageGame(game, { smoke: { ...smoke, wiring } }) });
    expect(report.problems).toMatchObject([
      { code: "change-not-shown", message: expect.stringContaining("not one pixel") },
    ]);
  });

  test("does not pass load-corrupted on a database that nothing damaged", async () => {
    const game = gameThatSaves("localStorage.saved = 1; await slots((store) => store.put(world, 1))", "");
    const report = await runSmoke("load-corrupted", { project: makePageGame(game, { smoke }) });
    expect(report.problems).toMatchObject([{ code: "nothing-proved", hint: expect.stringContaining("smoke.damage") }]);
  });
});
