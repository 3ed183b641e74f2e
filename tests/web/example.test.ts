import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../servers/servers.js";
import { playproof } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { copyWebExample, noBrowser, processesIn } from "./games.js";

let root;
beforeAll(() => {
  root = copyWebExample();
});

const tool = (path, args, env = {}) =>
  execaNode(join(checkout, "node_modules", path), args, { cwd: root, env, reject: false, all: true });

async function smoke(check) {
  const { stdout, exitCode } = await playproof(["smoke", check, "--reporter", "json", root]);
  return { ...JSON.parse(stdout), exitCode };
}

function plant(file, from, to) {
  const [path, source] = [join(root, file), readFileSync(join(root, file), "utf8")];
  expect(source).toMatch(from);
  writeFileSync(path, source.replace(from, to));
  onTestFinished(() => writeFileSync(path, source));
}

const sizeOf = (png) => [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];

describe.skipIf(noBrowser)(`the example in a browser${noBrowser ? `: ${noBrowser}` : ""}`, () => {
  test.for([
    ["save-load", "Saved to prefs/orchard.string."],
    ["spawn-and-save", "Spawned plots[0], plots[1]."],
    ["load-corrupted", "Of 21 damaged saves, 21 were refused, 0 loaded whole and 0 loaded as another state."],
    ["old-saves", "v1 loads to its recorded state."],
    ["determinism", "Seeds 1 and 2 give different games."],
    ["wiring", 'A click on "end-day" reaches the simulation.'],
    ["playability", "The dreamer played 10 seeds within its bands: 10 lost."],
  ])("passes %s", async ([check, proof]) => {
    const passed = { exitCode: 0, ranOn: "browser", problems: [], proved: expect.arrayContaining([proof]) };
    expect(await smoke(check)).toMatchObject(passed);
    expect(processesIn(root)).toEqual([]);
  });

  test.for([
    ["a screen that opens empty", /create\(\): void \{/, "create(): void { return;", "screen-empty"],
    [
      "a change that never reaches the screen",
      /this\.update\(\);/,
      "this.update(); this.#painters = [];",
      "change-not-shown",
    ],
    ["a button connected to nothing", /"End day \(Space\)", endDay/, '"End day (Space)", () => {}', "click-not-wired"],
  ])("fails wiring, with a screenshot, on %s", async ([, from, to, code]) => {
    plant("src/screens/field.ts", from, to);
    const report = await smoke("wiring");
    expect(report).toMatchObject({ exitCode: 1, problems: [{ code }], screenshots: [{ view: "game" }] });
    expect(sizeOf(readFileSync(report.screenshots[0].file))).toEqual(["PNG", 800, 500]);
  });

  test("tells of a compile error in the dev server's words", async () => {
    plant("src/session.ts", /export class/, "let wrong = = 1; export class");
    expect((await smoke("wiring")).problems).toMatchObject([
      { code: "game-start", message: expect.stringMatching(/did not load.*printed:.*session\.ts/s) },
    ]);
  });

  test("gives an MCP client its screen as an image", async () => {
    const home = makeFolder();
    const mcp = await connect([root], { env: { XDG_STATE_HOME: home, LOCALAPPDATA: home } });
    expect(await mcp.result("game-session", { action: "start" })).toMatchObject({ On: "browser" });
    await mcp.result("game-click", { target: "New game" });
    await mcp.result("game-press", { key: "Space" });
    expect((await mcp.result("game-state", { key: "world.day" })).Value).toBe(2);
    const image = (await mcp.call("game-screenshot", {})).content.find(({ type }) => type === "image");
    expect([image.mimeType, ...sizeOf(Buffer.from(image.data, "base64"))]).toEqual(["image/png", "PNG", 800, 500]);
    await mcp.result("game-session", { action: "stop" });
  });

  test("passes its own scenario", async () => {
    const { all, exitCode } = await tool("vitest/vitest.mjs", ["run", "playing"], { NO_COLOR: "1" });
    expect([exitCode, all]).toEqual([0, expect.stringMatching(/Tests +1 passed/)]);
  });
});

test("a production build has no bridge code, and nothing of what the game exposes", async () => {
  const built = async (NODE_ENV) => {
    // Unminified, so that a name which is there shows.
    expect(await tool("vite/bin/vite.js", ["build", "--minify", "false"], { NODE_ENV })).toMatchObject({ exitCode: 0 });
    const assets = join(root, "dist/assets");
    return readdirSync(assets)
      .map((name) => readFileSync(join(assets, name), "utf8"))
      .join();
  };
  const traces = [
    /playproof\.bridge/,
    /__playproof/,
    /save_finished/,
    /GraphWriter/,
    /saveFinished/,
    /\bexpose\(/,
    /Plants a tree/,
    /game_over/,
  ];
  const [development, production] = [await built("development"), await built("production")];
  expect(traces.filter((trace) => !trace.test(development))).toEqual([]);
  expect(traces.filter((trace) => trace.test(production))).toEqual([]);
  expect(production).toContain("New game");
});

test("the example type-checks, and in a scenario each wrong name or type is a compile error", async () => {
  const right = [
    'game.cmd("new 7", { until: "scene_loaded:field" })',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text
    "game.cmd(`new ${Date.now()}`)",
    'game.state("world.plots[0].crop").then((crop) => crop satisfies "apple" | "pear" | "cherry")',
    'game.state("world.plots.Count").then((count) => count + 1)',
    'game.state("screen").then(([first]) => first?.Text)',
    'game.wait("world.day >= 3")',
    'game.attempt.step({ until: "game_over" })',
    'game.untyped.cmd("anything")',
    'launch().then((second) => second.holds("save_finished:2"))',
  ];
  const wrong = [
    'game.cmd("plnat pear")',
    'game.cmd("plant plum")',
    'game.cmd("plant")',
    'game.cmd("new seven")',
    'game.cmd("save now")',
    'game.cmd("save", { until: "save_finishd" })',
    'game.attempt.cmd("lod")',
    'game.state("wrld")',
    'game.state("world.plots[0].kind")',
    'game.state("world.coins").then((coins) => coins.trim())',
    'game.wait("world.dya >= 3")',
    'game.holds("rip")',
    'game.step({ until: "gameover" })',
    'launch().then((second) => second.cmd("lod"))',
    'command("", [{ seed: "int" }], (seed: string) => seed)',
    'command("", [{ seed: "integer" }], () => {})',
  ];
  const head = [
    'import { command } from "playproof/bridge";',
    'import { scenarios } from "playproof/vitest";',
    'import type { Exposed } from "../src/exposed";',
    'scenarios<Exposed>()("names", async ({ game, launch }) => {',
  ];
  const lines = [...head, ...[...right, ...wrong].map((line) => `await ${line};`), "});"];
  writeFiles(root, { "scenarios/names.ts": lines.join("\n") });
  const { stdout } = await tool("typescript/bin/tsc", ["--pretty", "false"]);
  const faulted = [...stdout.matchAll(/^(\S+)\((\d+),/gm)].map(([, file, line]) =>
    file === "scenarios/names.ts" ? lines[line - 1] : file,
  );
  expect([...new Set(faulted)]).toEqual(wrong.map((line) => `await ${line};`));
});
