import { expect, test } from "vitest";
import { filtersOf } from "../../dist/node/editor/open/filters.js";
import { regexLiteral } from "../../dist/node/editor/regex-literal.js";
import { open, run } from "./client.js";

const awkward = 'Shop.Parses("a;b", ".*[", "é😀")';
const tests = [
  { assembly: "One", name: awkward },
  { assembly: "One", name: "Shop.Adds(1)" },
  { assembly: "One", name: "Shop.Adds(2)" },
  { assembly: "One", name: "Shop.AddsUp" },
  { assembly: "One", name: "Shop.Wipes", explicit: true },
  { assembly: "Two", name: "Shop.AddsUp", status: "inconclusive" },
  { assembly: "!First", name: "!Odd.Runs" },
];
const name = (assembly, name) => ({ kind: "name", assembly, name });
const whole = (assembly) => ({ kind: "assembly", assembly });

test("targets select exactly their tests, and explicit ones only when asked", async () => {
  const { client } = await open({ tests });
  const select = async (targets, runsExplicit = false) =>
    (await run(client, { mode: "edit", targets, runsExplicit })).verdicts;

  const pattern = { kind: "pattern", assembly: "One", pattern: `^${regexLiteral("Shop.Adds(")}2\\)$` };
  expect(await select([name("One", awkward), pattern, name("Two", "Shop.AddsUp")])).toEqual([
    `${awkward} passed`,
    "Shop.Adds(2) passed",
    "Shop.AddsUp inconclusive",
  ]);
  expect(await select([name("One", "Shop.Adds")], true)).toEqual(["Shop.Adds(1) passed", "Shop.Adds(2) passed"]);
  expect(await select([name("One", "Shop.Wipes")], true)).toEqual(["Shop.Wipes passed"]);
  expect(await select([name("One", "Shop.Wipes")])).toEqual(["Shop.Wipes skipped"]);
  expect(await select([whole("One")])).toContain("Shop.Wipes skipped");
  expect(await select(undefined)).toContain("Shop.Wipes skipped");
  expect(await select([whole("!First")])).toEqual(["!Odd.Runs passed"]);
  expect(await select([name("!First", "!Odd.Runs")])).toEqual(["!Odd.Runs passed"]);
  expect(await select([name("One", "Shop.Absent")])).toEqual([]);
});

test("thousands of names go as text in one filter, and their results all come back", async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `Big.Table${index % 20}.Row(${index},"é.*")`);
  const job = { mode: "edit", runsExplicit: true, targets: names.map((each) => name("Big", each)) };
  expect(filtersOf(job)).toEqual([{ assemblyNames: ["Big"], testNames: names, groupNames: [] }]);

  const { client } = await open({ tests: names.map((name) => ({ name, assembly: "Big" })) });
  const { results, error } = await run(client, job);
  expect(error).toBeUndefined();
  expect(results.map(({ name }) => name).sort()).toEqual(names.sort());
});
