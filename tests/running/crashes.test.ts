import { beforeAll, expect, it } from "vitest";
import { runHeadless } from "../support/cli.js";
import { makeProject } from "../support/project.js";
import { checkVerdicts, scripts } from "./expectations.js";

let run: Awaited<ReturnType<typeof runHeadless>>;
beforeAll(async () => {
  run = await runHeadless(makeProject(scripts("Crashes.cs")), [], { env: { PLAYPROOF_HEAP_MB: "192" } });
});

checkVerdicts("Crashes.cs", () => run);

it("ends as a failed run with every test judged", () => {
  expect(run.exitCode).toBe(1);
  expect(run.report.summary.notRun).toBe(0);
});

it("reports crashes outside any test as problems", () => {
  expect(run.report.problems).toMatchObject([
    { code: "start-up-crash", message: expect.stringContaining("CrashingHook.Start") },
    { code: "one-time-teardown", message: expect.stringContaining("Environment.Exit(7)") },
  ]);
});

it("names the recursing method", () => {
  expect(run.test("CrashingTests.Overflow").stackTrace).toContain("Fatal.Recurse");
});

it("cuts output short, and keeps the next test's", () => {
  expect(run.test("Messy.PrintsAGigabyte").output).toMatch(/^x{32768}… \(cut short\)$/);
  expect(run.test("Messy.LogsMoreThanTheHeap").logs.at(-1).message).toMatch(/^… \(\d+ more logs\)$/);
  expect(run.test("Messy.Speaks").output).toBe("heard");
});
