import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readResultsFile } from "../../src/editor/batch/results-file.js";
import { makeFolder } from "../support/project.js";
import { resultsXml, select } from "../support/unity-stand-in-runner.cjs";
import { verdictsOf } from "./helpers.js";

const file = join(makeFolder(), "results.xml");
const xmlOf = (tests, mode = "edit") => resultsXml(select(tests, mode, new Map()), mode);

function read(content) {
  writeFileSync(file, content);
  return readResultsFile(file);
}

const refusal = (content) =>
  read(content).then(
    () => "accepted",
    ({ problems }) => `${problems[0].code}: ${problems[0].message}`,
  );

/** A run of one assembly, with the totals of the cases in `body`. */
function run(body, result = "Failed(Child)") {
  const count = (status) => body.match(new RegExp(`<test-case [^>]*result="${status}"`, "g"))?.length ?? 0;
  const [passed, failed, skipped] = ["Passed", "Failed", "Skipped"].map(count);
  return `<test-run result="${result}" total="${passed + failed + skipped}" passed="${passed}" failed="${failed}" skipped="${skipped}" inconclusive="0">
    <test-suite type="Assembly" name="A.dll" fullname="C:/p/A.dll" result="Passed">
      <properties><property name="Category" value="Whole"/></properties>${body}</test-suite></test-run>`;
}
const suite = (state, body, type = "TestFixture", name = "F") =>
  `<test-suite type="${type}" fullname="${name}" ${state}><failure><message>why</message></failure>${body}</test-suite>`;
const passed = '<test-case fullname="F.P" result="Passed"/>';
const failed = '<test-case fullname="F.X" result="Failed"/>';

const sample = xmlOf([
  { name: 'Game.Hud.Shows("é <時>")', outcome: "error", message: "a ]]> b\nc", stackTrace: "at X", output: "said" },
  { name: "Game.Hud.Waits", outcome: "ignored", message: "later", categories: ["Slow"] },
  { name: "Game.Hud.Opens" },
]);

test("gives each case its names, categories and verdict", async () => {
  const { events, mode } = await read(sample);
  expect(mode).toBe("edit");
  const common = { assembly: "Assembly-CSharp-Editor", className: "Game.Hud" };
  expect(events.map(({ result }) => result)).toEqual([
    {
      ...common,
      name: 'Game.Hud.Shows("é <時>")',
      method: "Shows",
      categories: [],
      verdict: {
        status: "failed",
        label: "Error",
        durationMs: 2.5,
        message: "a ]]> b\nc",
        stackTrace: "at X",
        output: "said",
      },
    },
    {
      ...common,
      name: "Game.Hud.Waits",
      method: "Waits",
      categories: ["Slow"],
      verdict: { status: "skipped", label: "Ignored", durationMs: 2.5, message: "later" },
    },
    {
      ...common,
      name: "Game.Hud.Opens",
      method: "Opens",
      categories: [],
      verdict: { status: "passed", durationMs: 2.5 },
    },
  ]);
  expect((await read(xmlOf([{ name: "F.M", mode: "play" }], "play"))).mode).toBe("play");
});

test.each([
  ["a byte-order mark and CRLF", `\uFEFF${sample.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${sample}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${sample}`, "utf16le").swap16()],
  ["blank lines around it", `\n  \n${sample}\n\n`],
  ["a decimal comma", sample.replaceAll("0.002500", "0,002500")],
  ["indentation around CDATA", sample.replace(/(<message>)|(?=<\/message>)/g, "$1\n   ")],
])("a file with %s reads the same", async (_, content) => {
  expect(await read(content)).toEqual(await read(sample));
});

test("a file cut at any byte is an error, never a partial pass", async () => {
  const bytes = Buffer.from(xmlOf([{ name: "F.é", output: "時" }]));
  const outcomes = new Set();
  for (let length = 0; length < bytes.length; length++) {
    outcomes.add((await refusal(bytes.subarray(0, length))).split(":")[0]);
  }
  expect([...outcomes]).toEqual(["editor-results-invalid"]);
});

test("names and messages stay text", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."<>&\"']\n\té😀a;", "]]>", "&amp;", "<![CDATA[") });
  const property = fc.asyncProperty(text, async (value) => {
    const scripted = { name: `F.M(${value})`, outcome: "failed", message: `x${value}` };
    const [{ result }] = (await read(xmlOf([scripted]))).events;
    expect([result.name, result.verdict.message]).toEqual([scripted.name, scripted.message]);
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

test.each([
  ["", "is empty"],
  ["<testsuites/>", "begins with <testsuites>"],
  ['{"tests":[]}', "XML"],
  ["<test-run/>", 'has no "total"'],
  [sample.replace("3.5.0.0", "3.14.0.0"), "written by NUnit 3.14.0.0"],
  [sample + sample, "not well-formed"],
  [sample.replace('total="3"', 'total="4"'), 'says total="4", but its cases add up to 3'],
  [sample.replace('passed="1" failed="1"', 'passed="2" failed="0"'), 'says passed="2"'],
  [run(passed.replace("Passed", "Warning")), 'F.P the unknown result "Warning"'],
  [run('<test-case fullname="F.P"/>'), 'the unknown result ""'],
  [run(passed, "Failed:Cancelled"), "holds no failure"],
  [run(passed, "Aborted"), "holds no failure"],
  [run("<a>".repeat(300)), "nests more than 200"],
  [`<!DOCTYPE a [<!ENTITY e "x">]>${run('<test-case fullname="&e;" result="Passed"/>', "Passed")}`, "undefined entity"],
])("refuses file %#", async (content, reason) => {
  const message = await refusal(content);
  expect(message).toMatch(/^editor-results-invalid/);
  expect(message).toContain(reason);
});

test("a path that is no file is a usage error", async () => {
  await expect(readResultsFile(`${file}.absent`)).rejects.toMatchObject({
    kind: "usage",
    message: expect.stringContaining("no such file"),
  });
  await expect(readResultsFile(makeFolder())).rejects.toMatchObject({
    kind: "usage",
    message: expect.stringContaining("is a folder"),
  });
});

test.each([
  ["its tear-down throws", suite('result="Failed" site="TearDown"', passed), ["F"]],
  ["its tear-down throws after a failed case", suite('result="Failed" site="TearDown"', failed), ["F"]],
  ["its tear-down logs an error", suite('result="Failed" site="SetUp"', passed + failed), ["F"]],
  ["it is invalid and has no case", suite('result="Failed" label="Invalid" site="SetUp"', ""), ["F"]],
  ["it was cancelled", suite('result="Failed" label="Cancelled"', failed), ["F"]],
  ["it blames a child that passed", suite('result="Failed" site="Child"', passed), ["F"]],
  ["a case fails", suite('result="Failed" site="Child"', failed), []],
  ["its set-up fails", suite('result="Failed" site="SetUp"', failed.replace("/>", ' site="Parent"/>')), []],
])("a suite's own failure is reported or not when %s", async (_, body, names) => {
  const { events } = await read(run(suite('result="Failed" site="Child"', body, "TestSuite", "Outer")));
  expect(events.filter(({ type }) => type === "suite-failed")).toEqual(
    names.map((name) => ({ type: "suite-failed", name, message: "why" })),
  );
});

test("cases that are listed flat beneath a failed set-up fixture keep their own fixture", async () => {
  const own = '<properties><property name="Category" value="Own"/></properties>';
  const flat = `${suite('result="Failed" site="Parent"', own, "TestFixture", "N.F(1)")}
    <test-case fullname="N.F(1).M" classname="N.F" result="Failed" site="Parent"/>`;
  const { events } = await read(run(suite('result="Failed" site="SetUp"', flat, "SetUpFixture", "N")));
  expect(events).toMatchObject([{ result: { assembly: "A", className: "N.F(1)", categories: ["Own", "Whole"] } }]);
});

test("caps long texts, and keeps tests that share a name", async () => {
  const long = { name: "F.M", outcome: "failed", message: "m".repeat(1e6), output: "😀".repeat(1e6) };
  const { events } = await read(xmlOf([long, { name: "F.M" }]));
  expect(verdictsOf(events)).toEqual(["F.M: failed", "F.M: passed"]);
  expect(events[0].result.verdict).toMatchObject({
    message: `${"m".repeat(16_383)}…`,
    output: `${"😀".repeat(16_383)}…`,
  });
});
