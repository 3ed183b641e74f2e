import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { testsRunInput } from "../../src/operations/tests-run-schema.js";
import { makeGame } from "../interface/game.js";
import {
  collect,
  connect,
  floodTests,
  makeGate,
  makeGatedProject,
  runTool,
  serve,
  slowCall,
} from "../servers/servers.js";
import { copyExample, exampleSummary } from "../support/example.js";

const recorded = process.env.PLAYPROOF_RECORDED ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));

// The schemas that Unity-MCP publishes for its tool of the same name.
const schemaOf = (side) => JSON.parse(readFileSync(join(recorded, `tests-run.${side}.schema.json`), "utf8"));
const ajv = new Ajv2020({
  formats: { "date-time": (text) => z.iso.datetime({ offset: true }).safeParse(text).success },
});
const isReply = ajv.compile(schemaOf("output"));

function expectToFit(structured) {
  isReply(structured);
  expect(isReply.errors).toBeNull();
}

const everything = {
  includePassingTests: true,
  includeStacktrace: true,
  includeLogs: true,
  logType: "Log",
  includeLogsStacktrace: true,
};

let project;
beforeAll(() => {
  project = makeGame({
    "Assets/Tests/Flood.cs": `using NUnit.Framework;
      public class FloodTests { [Test] public void Fails([Range(1, 60)] int each) { Assert.Fail(new string('x', 3000)); } }`,
  });
});

test("every argument of theirs is ours too, with the same type and values", () => {
  const unordered = ({ properties }) =>
    JSON.parse(JSON.stringify(properties), (key, value) => (key === "enum" ? value.sort() : value));
  expect(unordered(z.toJSONSchema(testsRunInput, { io: "input" }))).toMatchObject(unordered(schemaOf("input")));
});

test.for([
  ["every status", { testNamespace: "Game" }],
  ["every detail", { testNamespace: "Game", ...everything }],
  ["only passes", { testClass: "LoanTests" }],
  ["Play Mode", { testMode: "PlayMode" }],
  ["a cut to size", everything],
])("a reply with %s fits their schema", async ([, input]) => {
  const { structured } = await runTool("tests-run", project, input);
  expect(structured.result.Summary.TotalTests).toBeGreaterThan(0);
  expectToFit(structured);
});

test("the example's replies over MCP and HTTP fit their schema", async () => {
  const example = copyExample();
  const [mcp, http] = await Promise.all([connect([example, "--wait", "150000"]), serve([example])]);
  const input = { ...everything, backend: "headless" };
  const replies = [
    (await mcp.call("tests-run", input)).structuredContent,
    (await http.call("tests-run", input)).body.structured,
  ];
  for (const structured of replies) {
    expect(structured.result.Summary.PassedTests).toBe(exampleSummary.passed);
    expectToFit(structured);
  }
});

test("Processing and a polled reply that is cut to size fit their schema, over MCP and HTTP", async () => {
  const gate = makeGate();
  const flooded = makeGatedProject({ "Assets/Editor/FloodTests.cs": floodTests });
  const [mcp, http] = await Promise.all([
    connect([flooded, "--wait", "200"], gate),
    serve([flooded, "--wait", "200"], gate),
  ]);
  const early = [
    (await http.call("tests-run", slowCall)).body.structured,
    (await mcp.call("tests-run", everything)).structuredContent,
    (await mcp.call("tests-result")).structuredContent,
  ];
  expect(early.map(({ result }) => result.Status)).toEqual(["Processing", "Processing", "Processing"]);
  gate.open();
  const late = [{ result: await collect(mcp) }, (await http.call("tests-result")).body.structured];
  for (const { result } of late) expect(result.Omitted.Results).toBeGreaterThan(4000);
  [...early, ...late].forEach(expectToFit);
});
