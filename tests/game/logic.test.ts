import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placesOfBuiltGame } from "../../src/editor/saves/places.js";
import { parseCommand } from "../../src/game/command-line.js";
import { readGameConfig } from "../../src/game/config.js";
import { decodeGraph, fromTree, toTree } from "../../src/game/graph.js";
import { parsePredicate } from "../../src/game/predicate.js";
import { compareStates, differencesBetween, isRounding } from "../../src/scenario/compare.js";
import { readSmokeConfig } from "../../src/scenario/config.js";
import { keyDamages, wholeDamages } from "../../src/scenario/damage.js";
import { shrink } from "../../src/scenario/shrink.js";
import { makeFolder } from "../support/project.js";

const seeded = { seed: 4, numRuns: 200 };

/** As the bridge sends one: any node may refer to any other. */
const graphs = fc.integer({ min: 1, max: 8 }).chain((size) => {
  const value = fc.oneof(fc.integer(), fc.string(), fc.constant(null), fc.tuple(fc.nat(size - 1)));
  const node = fc.oneof(
    fc.array(value, { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("a", "b", "c", "__proto__"), value),
  );
  return fc.array(node, { minLength: size, maxLength: size }).map((nodes) => JSON.stringify({ root: [0], nodes }));
});
const decoded = (json) => decodeGraph(JSON.parse(json));

describe("comparing states", () => {
  test("any graph equals its copy and its record, and differs once any value that it reaches is changed", () => {
    fc.assert(
      fc.property(graphs, fc.nat(), (json, pick) => {
        expect(compareStates(decoded(json), fromTree(JSON.parse(JSON.stringify(toTree(decoded(json))))))).toEqual([]);
        const changed = decoded(json);
        const reached = new Set([changed]);
        for (const node of reached)
          for (const each of Object.values(node)) if (each instanceof Object) reached.add(each);
        const node = [...reached][pick % reached.size];
        node[Array.isArray(node) ? pick % (node.length + 1) : "b"] = true;
        expect(compareStates(decoded(json), changed)).not.toEqual([]);
      }),
      seeded,
    );
  });

  test.for([
    [[], ["time", "herd[0].cache", "herd[0].time"]],
    [["time"], ["herd[0].cache", "herd[0].time"]],
    [["herd[*].cache"], ["time", "herd[0].time"]],
    [["herd.*.cache", "**.time"], []],
    [
      ["cache", "her"],
      ["time", "herd[0].cache", "herd[0].time"],
    ],
  ])("ignoring %j leaves %j", ([ignore, paths]) => {
    const state = (value) => ({ time: value, herd: [{ cache: value, time: value }] });
    expect(differencesBetween(state(1), state(2), ignore).map(({ path }) => path)).toEqual(paths);
  });

  test("a long list of differences does not hide another field's", () => {
    const state = (value) => ({ cells: Array(5000).fill(value), deep: { er: { gold: value } } });
    expect(differencesBetween(state(1), state(2))).toMatchObject([
      { path: "cells[0]", alike: 4999 },
      { path: "deep.er.gold" },
    ]);
  });

  test("a tolerance excuses last digits, and never a whole number", () => {
    const excuses = (expected, actual) => isRounding({ expected, actual }, 1e-12);
    expect([excuses(0.1 + 0.2, 0.3), excuses(0.3, 0.3001), excuses(2 ** 52, 2 ** 52 + 1), excuses(1e-20, 0)]).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});

describe("damage", () => {
  test("to a key leaves valid JSON in which that key is gone or of another type", () => {
    const saves = fc.dictionary(fc.constantFrom("a", "b", "é"), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
    const kindOf = (value) => (value === null ? "null" : Array.isArray(value) ? "list" : typeof value);
    fc.assert(
      fc.property(saves, fc.constantFrom("", "\uFEFF"), fc.constantFrom(0, 2), (save, mark, indent) => {
        const damages = keyDamages("f", Buffer.from(mark + JSON.stringify(save, null, indent)));
        const results = new Map(
          damages.map(({ label, apply }) => [label, JSON.parse(new TextDecoder().decode(apply()[0][1]))]),
        );
        for (const key of Object.keys(save)) {
          const { [key]: value, ...rest } = JSON.parse(JSON.stringify(save));
          expect(results.get(`f without ${key}`)).toEqual(rest);
          expect(kindOf(results.get(`f with ${key} retyped`)[key])).not.toBe(kindOf(value));
        }
      }),
      seeded,
    );
  });

  test("to a whole file always changes it", () => {
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 1 }), (bytes) => {
        for (const { apply } of wholeDamages("files/f", Buffer.from(bytes)))
          expect(apply()[0][1].equals(bytes)).toBe(false);
      }),
      { ...seeded, numRuns: 2000 },
    );
  });
});

test("shrinking finds exactly the steps that a failure needs", async () => {
  await fc.assert(
    fc.asyncProperty(fc.subarray([...Array(30).keys()], { minLength: 1, maxLength: 5 }), async (needed) => {
      const fails = async (steps) => (needed.every((step) => steps.includes(step)) ? steps.length : undefined);
      expect(await shrink([...Array(30).keys()], fails, Infinity)).toEqual({ items: needed, isMinimal: true });
    }),
    seeded,
  );
});

test("any text, in quotes, is one argument or one value", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      expect(parseCommand(`say "${text.replace(/["\\]/g, "\\$&")}" 2`).arguments).toEqual([text, "2"]);
      expect(parsePredicate(`name != ${JSON.stringify(text)}`)).toEqual({
        name: "name",
        relation: "unequal",
        value: text,
      });
    }),
    seeded,
  );
});

test.for(["", "a = 1", "a === 1", "a => 1", "a == 1 || b", "a == [1]", "two words", "a == 1e999"])(
  "%j is no predicate",
  (text) => {
    expect(() => parsePredicate(text)).toThrow("is not a predicate");
  },
);

describe("playproof.json", () => {
  const read = (text) => {
    const root = makeFolder({ "Playproof.JSON": text });
    return { game: readGameConfig(root), smoke: readSmokeConfig(root) };
  };

  test("may have a byte-order mark, CRLF, comments and trailing commas", () => {
    const clean = read('{"version":1,"smoke":{"play":["a"]}}');
    expect(read('\uFEFF// ours\r\n{\r\n\t"smoke": { "play": "a", },\r\n}')).toEqual(clean);
    expect(clean.smoke.play).toEqual(["a"]);
  });

  test.for([
    [
      '{\n"smoke": {\n"newgame": "a"}}',
      { line: 3, message: "smoke.newgame is not a setting.", hint: 'Did you mean "newGame"?' },
    ],
    ['{"Smoke": {}}', { hint: 'Did you mean "smoke"?' }],
    ['{"smoke": {"play": ["a",\n{"cmd": "b", "untill": "c"}]}}', { line: 2, hint: 'Did you mean "until"?' }],
    ['{"smoke": {"play": [{"step": 0}]}}', { message: expect.stringContaining("smoke.play[0].step") }],
    ['{"smoke": {"invariants": ["a = 1"]}}', { message: expect.stringContaining("is not a predicate") }],
    ['{"smoke": {"ignore": ["**"]}}', { message: expect.stringContaining("names a field") }],
    ['{"game": {"allowedErrors": ["("]}}', { message: expect.stringContaining("regular expression") }],
    ['{"smoke": {"ignore": [],\n"ignore": []}}', { line: 2, message: '"ignore" is given twice.' }],
    ['{"version": 2, "new": 1}', { hint: "Update Playproof." }],
    ['{\n"smoke" 1}', { line: 2, message: expect.stringContaining("not valid JSON") }],
    ["[".repeat(100_000), { code: "config-invalid" }],
  ])("names its fault (%#)", ([text, problem]) => {
    expect(() => read(text)).toThrow(
      expect.objectContaining({ kind: "usage", problems: [expect.objectContaining(problem)] }),
    );
  });
});

test("a built game's PlayerPrefs are not where the Editor's are", () => {
  const of = (platform, bundleId) =>
    placesOfBuiltGame({ companyName: "Acme", productName: "Farm" }, { platform, env: {}, home: "/h" }, bundleId);
  expect(of("win32").prefs).toEqual([{ kind: "registry", address: "HKEY_CURRENT_USER\\Software\\Acme\\Farm" }]);
  const { folders, prefs } = of("darwin", "games.farm");
  expect([folders.at(-1), prefs.at(-1).address]).toEqual([
    expect.stringMatching(/Application Support.games\.farm$/),
    "games.farm",
  ]);
});
