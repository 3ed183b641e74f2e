import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readResultsFile } from "../../src/editor/batch/results-file.js";
import { makeFolder } from "../support/project.js";

const recorded = process.env.PLAYPROOF_RECORDED ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));
const folder = join(recorded, "results");

// Passed, failed, inconclusive and skipped, as SOURCES.md gives them.
const counts = {
  "editmode-all-passed.xml": [8, 0, 0, 0],
  "editmode-failed-and-ignored.xml": [2, 2, 0, 2],
  "editmode-filtered-one-failure.xml": [0, 1, 0, 0],
  "editmode-inconclusive-parameterised.xml": [3, 5, 2, 1],
  "editmode-quoted-argument.xml": [0, 1, 0, 0],
  "editmode-root-skipped-ignored.xml": [8, 0, 0, 1],
  "editmode-zero-tests.xml": [0, 0, 0, 0],
  "playmode-invalid-parameterised.xml": [109, 21, 0, 0],
  "playmode-setup-teardown-failure.xml": [2, 4, 0, 2],
  "playmode-unhandled-log.xml": [105, 2, 0, 1],
};

const casesOf = async (file) => (await readResultsFile(join(folder, file))).events.map(({ result }) => result);
const failuresOf = async (file) =>
  (await casesOf(file)).map(({ verdict }) => verdict).filter(({ status }) => status === "failed");

test("every file is checked", () => {
  expect(readdirSync(folder).sort()).toEqual(Object.keys(counts));
});

test.each(Object.entries(counts))(
  "%s has its counts and mode, and no suite failed by itself",
  async (file, expected) => {
    const { events, mode } = await readResultsFile(join(folder, file));
    expect(events.filter(({ type }) => type !== "finished")).toEqual([]);
    const count = (status) => events.filter(({ result }) => result.verdict.status === status).length;
    expect(["passed", "failed", "inconclusive", "skipped"].map(count)).toEqual(expected);
    expect(mode).toBe(events.length > 0 ? file.slice(0, 4) : undefined);
    for (const { result } of events) {
      expect(result.name.startsWith(`${result.className}.`)).toBe(true);
      expect(result.assembly).toMatch(/^[\w.-]+(?<!\.dll)$/);
    }
  },
);

test.each(Object.keys(counts))("%s is an error wherever it is cut", async (file) => {
  const bytes = Buffer.from(readFileSync(join(folder, file), "utf8").trimEnd());
  const cut = join(makeFolder(), file);
  const property = fc.asyncProperty(fc.nat(bytes.length - 1), async (length) => {
    writeFileSync(cut, bytes.subarray(0, length));
    await expect(readResultsFile(cut)).rejects.toMatchObject({ problems: [{ code: "editor-results-invalid" }] });
  });
  await fc.assert(property, { seed: 1, numRuns: 200, examples: [[bytes.length - 1]] });
});

test("a failure has its message and stack, and an ignored case its reason", async () => {
  const [failed, , ignored] = await casesOf("editmode-failed-and-ignored.xml");
  expect(failed).toMatchObject({ name: "Editor.EditorModeTest.FailedTest", assembly: "Editor", method: "FailedTest" });
  expect(failed.verdict).toMatchObject({ message: "  Expected: True\n  But was:  False\n", durationMs: 23.093 });
  expect(failed.verdict.stackTrace).toContain("Assets/Editor/EditorModeTest.cs:21");
  expect(ignored.verdict).toMatchObject({ status: "skipped", label: "Ignored", message: "ignore" });
});

test("a re-indented file gives clean messages from both of its assemblies", async () => {
  const cases = await casesOf("editmode-inconclusive-parameterised.xml");
  expect(new Set(cases.map(({ assembly }) => assembly)).size).toBe(2);
  expect(cases.find(({ method }) => method === "TestFailedByLogError").verdict.message).toBe(
    "Unhandled log message: '[Error] Fail test by log error'. Use UnityEngine.TestTools.LogAssert.Expect",
  );
});

test("quotes and Japanese stay as they are", async () => {
  expect(await casesOf("editmode-quoted-argument.xml")).toMatchObject([
    {
      name: 'MP.Tests.AssetValidatorTest.ValidateSceneContainer("Assets/Scenes/Grid/GridTest.unity")',
      className: "MP.Tests.AssetValidatorTest",
      verdict: { label: "Error" },
    },
  ]);
  expect((await casesOf("editmode-filtered-one-failure.xml"))[0].name).toContain("Merge_時間オフセット");
  expect((await casesOf("editmode-root-skipped-ignored.xml"))[0].name).toMatch(/[\u3040-\u9fff]/);
});

test("Play Mode failures keep their phase, label and output", async () => {
  const phases = (await failuresOf("playmode-setup-teardown-failure.xml")).map(({ message }) => message);
  expect(phases).toEqual(
    expect.arrayContaining([expect.stringMatching(/^SetUp : /), expect.stringMatching(/^TearDown : /)]),
  );
  expect((await failuresOf("playmode-unhandled-log.xml")).some(({ message }) => message.includes("AfterTest : "))).toBe(
    true,
  );
  expect((await casesOf("playmode-unhandled-log.xml")).filter(({ verdict }) => verdict.output).length).toBeGreaterThan(
    10,
  );
  const labels = (await failuresOf("playmode-invalid-parameterised.xml")).map(({ label }) => label);
  expect(labels).toEqual(Array(21).fill("Invalid"));
});
