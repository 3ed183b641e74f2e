import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fitToSize } from "../../src/operations/tests-run-size.js";
import { compileAhead } from "../support/compile-ahead.js";
import { makeProject } from "../support/project.js";
import { connectRaw, floodTests, serve, start } from "./servers.js";

test("5,000 failures do not flood the agent's context, in any view", async () => {
  const project = await compileAhead(makeProject({ "Assets/Editor/FloodTests.cs": floodTests }));
  const mcp = connectRaw([project, "--wait", "170000"]);
  const http = await serve([project]);
  mcp.call(1, "tests-run", { includePassingTests: true });
  const first = await mcp.lineOf(1);
  mcp.call(2, "tests-result");
  const messages = [
    first,
    await mcp.lineOf(2),
    (await http.call("tests-result")).raw,
    (await start(["run-tool", "tests-result", project])).stdout,
  ];
  for (const message of messages) {
    const body = JSON.parse(message);
    const { Summary, Results, Omitted, ReportPath } = (body.structured ?? body.result.structuredContent).result;
    expect(Buffer.byteLength(message)).toBeLessThan(30_000);
    expect(Summary).toMatchObject({ Status: "Failed", TotalTests: 5007, FailedTests: 5000, PassedTests: 7 });
    expect(Results.length).toBeGreaterThan(20);
    expect(Results.length + Omitted.Results).toBe(5007);
    expect(Results.every(({ Status }) => Status === "Failed")).toBe(true);
    expect(JSON.parse(readFileSync(ReportPath, "utf8")).tests).toHaveLength(5007);
  }
});

test("a problem that is shortened still says what to do", () => {
  const Problems = Array(30).fill(`editor-crash: Unity crashed.${"\n#0 PlayerLoop()".repeat(300)}\nRead the log.`);
  const reply = fitToSize({ Results: [], Problems }, (structured) => JSON.stringify(structured).length);
  expect(reply.Problems.length + reply.Omitted.Problems).toBe(30);
  expect(reply.Problems[0]).toMatch(/^editor-crash: .*…\nRead the log\.$/s);
});
