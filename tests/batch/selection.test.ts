import { join } from "node:path";
import { execa, execaSync } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { filterBudget, planLaunches } from "../../src/editor/batch/launch-plan.js";
import { namesPattern } from "../../src/editor/batch/names-pattern.js";
import { makeFolder } from "../support/project.js";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { parseFlags, select } from "../support/unity-stand-in-runner.cjs";
import { runBatch } from "./helpers.js";

const hasMono = ["mono", "mcs"].every((program) => !execaSync(program, ["--version"], { reject: false }).failed);
const awkward = fc.string({
  unit: fc.constantFrom(..."ab1\"'; \\\n\r\t\0$^|()[]{}.*+?#!-,%&<é時😀😁", "\uD83D"),
  maxLength: 5,
});
const named = ({ assembly = "A", name }) => ({ kind: "name", assembly, name });
const idOf = ({ assembly, name }) => `${assembly}/${name}`;

/** What each launch would run. */
function launched(tests, targets, { runsExplicit = false, assemblies = [], budget = 30_000 } = {}) {
  const { launches, tooLong } = planLaunches({ mode: "edit", targets, runsExplicit }, assemblies, budget);
  expect(tooLong).toEqual([]);
  return launches.map((args) => {
    expect(args.join(" ").length).toBeLessThanOrEqual(budget);
    return select(tests, "edit", parseFlags(args)).filter(({ outcome }) => outcome !== "explicit");
  });
}

function assembliesOf(sources) {
  const folder = makeFolder(sources);
  return Object.keys(sources).map((name) => ({ name, sources: [join(folder, name)] }));
}

test("any selection runs exactly its tests, each once, within any budget", () => {
  const entry = fc.record({
    assembly: fc.constantFrom("A", "B b", "-C"),
    name: fc
      .tuple(fc.constantFrom("N.F", "N.F2", "N.In.F", "G"), awkward)
      .map(([fixture, text]) => `${fixture}.M(${text})`),
    wanted: fc.boolean(),
  });
  const suites = fc.uniqueArray(entry, { selector: idOf, minLength: 1, maxLength: 60, size: "max" });
  const property = fc.property(suites, fc.constantFrom(130, 400, 30_000), (tests, budget) => {
    const wanted = tests.filter(({ wanted }) => wanted);
    expect(launched(tests, wanted.map(named), { budget }).flat().map(idOf).sort()).toEqual(wanted.map(idOf).sort());
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test.runIf(hasMono || process.env.CI)("Mono's regular expressions select exactly the wanted names", async () => {
  const sets = fc.sample(fc.uniqueArray(awkward, { minLength: 2, maxLength: 40, size: "max" }), {
    seed: 11,
    numRuns: 200,
  });
  const rounds = sets.map((names) => {
    const wanted = names.filter((_, index) => index % 2 === 0);
    return { wanted, all: [...names, ...wanted.flatMap((name) => [`${name}\n`, `x${name}`, name.toUpperCase()])] };
  });
  const encode = (text) => Buffer.from(text, "utf16le").toString("base64");
  const folder = makeFolder({
    "Match.cs": `using System; using System.Linq; using System.Text.RegularExpressions;
      class Match { static void Main() {
        for (string line; (line = Console.ReadLine()) != null;) {
          var fields = line.Split(' ');
          var names = fields.Skip(1).Select(Convert.FromBase64String).Select(bytes =>
            new string(Enumerable.Range(0, bytes.Length / 2).Select(i => BitConverter.ToChar(bytes, 2 * i)).ToArray()));
          Console.WriteLine(string.Join(",", names.Select(name => Regex.IsMatch(name, fields[0]) ? "true" : "false")));
        } } }`,
  });
  await execa("mcs", ["Match.cs"], { cwd: folder });
  const input = rounds.map(({ wanted, all }) => [namesPattern(wanted), ...all.map(encode)].join(" ")).join("\n");
  const { stdout } = await execa("mono", ["Match.exe"], { cwd: folder, input, lines: true });
  expect(stdout).toEqual(rounds.map(({ wanted, all }) => all.map((name) => wanted.includes(name)).join()));
});

test("writes common beginnings once, in characters that no command line changes", () => {
  expect(namesPattern(["N.F.Go", 'N.F.Go("a; b")', "N.F.Stop"])).toBe(
    String.raw`^N\.F\.(Go(|\(\x22a\x3b\x20b\x22\))|Stop)\z`,
  );
});

test("thousands of names fit Windows' command line, and no fixture is split", () => {
  const tests = Array.from({ length: 6000 }, (_, index) => ({
    assembly: "A",
    name: `Game.Area${index % 7}.Fixture${index % 91}.Case${index % 5}("${index.toString(36)} é;", 1.5f)`,
  }));
  const wanted = tests.filter((_, index) => index % 3 > 0);
  const budget = filterBudget("win32", "C:/Program Files/Unity/Hub/Editor/6000.0.40f1/Editor/Unity.exe", "C:/Game");
  const launches = launched(tests, wanted.map(named), { budget });
  expect(launches.flat().map(idOf).sort()).toEqual(wanted.map(idOf).sort());
  expect(launches.length).toBeGreaterThan(1);
  expect(launches.flatMap((ran) => [...new Set(ran.map(({ fixture }) => fixture))])).toHaveLength(91);
});

test("a pattern stays in the launch of its fixture's names", () => {
  const tests = ["N.F.A", "N.G.A", "N.G.LongerThanTheOthers", "N.F.P(1)"].map((name) => ({ assembly: "A", name }));
  const pattern = { kind: "pattern", assembly: "A", pattern: String.raw`^N\.F(<.*)?\.P(\(.*)?$` };
  const launches = launched(tests, [...tests.slice(0, 3).map(named), pattern], { budget: 105 });
  expect(launches.map((ran) => ran.map(({ fixture }) => fixture))).toEqual([
    ["N.F", "N.F"],
    ["N.G", "N.G"],
  ]);
});

describe("two assemblies", () => {
  const tests = ["A/N.F.M", "A/N.F.O", "B/N.F.M", "B/N.G.M"].map((id) => ({ assembly: id[0], name: id.slice(2) }));
  const pattern = (text) => ({ kind: "pattern", assembly: "A", pattern: text });
  const ids = (launches) => launches.map((ran) => ran.map(idOf));

  test.each([
    ["a name", named(tests[0])],
    ["a pattern", pattern(String.raw`^N\.F(<.*)?\.M$`)],
    ["a pattern with alternatives", pattern(String.raw`^Other\.X$|^N\.F\.M$`)],
  ])("get a launch each when %s of one would select in the other", (_, target) => {
    const assemblies = assembliesOf({
      A: "namespace N { class F {} }",
      B: "namespace N; class /* */\n@F {} class G {}",
    });
    expect(ids(launched(tests, [target, named(tests[3])], { assemblies }))).toEqual([["A/N.F.M"], ["B/N.G.M"]]);
  });

  test("share a launch when their source rules that out", () => {
    const assemblies = assembliesOf({ A: "namespace N { class F {} }", B: "namespace N { class G {} }" });
    const targets = [named(tests[0]), pattern(String.raw`^N\.F(<.*)?\.O$`), named(tests[3])];
    expect(ids(launched(tests.toSpliced(2, 1), targets, { assemblies }))).toEqual([["A/N.F.M", "A/N.F.O", "B/N.G.M"]]);
  });

  test("share a launch when the name is wanted in both", () => {
    expect(ids(launched(tests, [named(tests[0]), named(tests[2])]))).toEqual([["A/N.F.M", "B/N.F.M"]]);
    const targets = [{ kind: "assembly", assembly: "B" }, named(tests[0])];
    expect(ids(launched(tests, targets))).toEqual([["A/N.F.M", "B/N.F.M", "B/N.G.M"]]);
  });
});

test.each([false, true])("explicit tests run only when asked for: %s", (runsExplicit) => {
  const tests = ["A", "B"].map((assembly) => ({ assembly, name: "F.M", explicit: true }));
  const whole = { kind: "assembly", assembly: "A" };
  for (const targets of [[whole], [named(tests[1])], [whole, named(tests[1])]]) {
    expect(launched(tests, targets, { runsExplicit }).flat()).toHaveLength(runsExplicit ? targets.length : 0);
  }
});

describe.runIf(standInRuns)("through a real command line", () => {
  const casesOf = (count) =>
    Array.from({ length: count }, (_, index) => ({ assembly: "A", name: `N.F.M("${index}; $(${"時 ".repeat(9)})")` }));

  test("a selection too long for one launch is run in several, and overlapping targets report once", async () => {
    const tests = casesOf(1500);
    const unity = makeUnity({ tests });
    const wanted = tests.slice(100);
    const targets = [
      { kind: "pattern", assembly: "A", pattern: String.raw`^N\.F\.M\(\x221[0-4]\d\d;.*$` },
      ...wanted.map(named),
    ];
    const run = await runBatch(unity, { job: { targets } });
    expect(unity.launches()).toHaveLength(2);
    expect(unity.ran().length).toBeGreaterThan(wanted.length);
    expect(run.verdicts.sort()).toEqual(wanted.map(({ name }) => `${name}: passed`).sort());
    expect(run.progress.at(-1)).toContain("launch 2 of 2");
  });

  test("a name that no command line holds is named, after the others have run", async () => {
    const tests = [...casesOf(1), { assembly: "A", name: `N.F.Huge("${"時".repeat(30_000)}")` }];
    const run = await runBatch(makeUnity({ tests }), { job: { targets: tests.map(named) } });
    expect(run.verdicts).toEqual([`${tests[0].name}: passed`]);
    expect(run.error.problems).toMatchObject([
      { code: "editor-name-too-long", message: expect.stringContaining("N.F.Huge") },
    ]);
  });
});
