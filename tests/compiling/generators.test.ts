import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { beforeAll, expect, it } from "vitest";
import { findDotnet } from "../../src/headless/runtime.js";
import { fixtureSource } from "../support/cases.js";
import { runUnprepared } from "../support/cli.js";
import { csc, netstandard } from "../support/csc.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";

/** Built against Playproof's own Roslyn, 4.14, and then made to ask for another. */
async function buildGenerator() {
  const folder = makeFolder({
    "Quoting.cs": 'public static class Quoting { public static string Quote(string text) => $"\\"{text}\\""; }',
  });
  const [helper, generator] = ["Quoting.dll", "Gen.dll"].map((name) => join(folder, name));
  const { version } = await findDotnet();
  const runtimes = (await execa("dotnet", ["--list-runtimes"])).stdout;
  const runtime = join(/Microsoft\.NETCore\.App \S+ \[(.*)\]/.exec(runtimes)[1], version);
  const base = readdirSync(runtime).filter((name) =>
    /^(netstandard|System\.(Private\.CoreLib|Runtime|Linq|Collections(\.Immutable)?|Threading\.Thread))\.dll$/.test(
      name,
    ),
  );
  const roslyn = ["", ".CSharp"].map((part) =>
    join(checkout, `dist/dotnet/Compiler/Microsoft.CodeAnalysis${part}.dll`),
  );
  await csc(helper, [join(folder, "Quoting.cs")], [netstandard], ["-target:library"]);
  const source = fileURLToPath(new URL("Generator.cs", import.meta.url));
  await csc(
    generator,
    [source],
    [helper, ...roslyn, ...base.map((name) => join(runtime, name))],
    ["-target:library", "-nowarn:1701"],
  );
  const asking = (minor) =>
    Buffer.from(
      readFileSync(generator, "latin1").replaceAll(
        "\x04\0\x0e\0\0\0\0\0",
        `\x04\0${String.fromCharCode(minor)}\0\0\0\0\0`,
      ),
      "latin1",
    );
  return { helper: readFileSync(helper), asking };
}

const labelled = (path, content) => ({ [path]: content, [`${path}.meta`]: "labels:\n- RoslynAnalyzer\n" });
const tests = (name, references, cases, types) => ({
  [`Assets/${name}/${name}.asmdef`]: { name, references, includePlatforms: ["Editor"] },
  [`Assets/${name}/Code.cs`]: `${fixtureSource(name, cases)}\n${types}`,
});
const plain = "[Described] partial class Plain { public int A; public Vector3 B; }";
const names = { Names: 'Assert.AreEqual("A,B", Plain.Names());', Unaffected: "Assert.Pass();" };
const failures = ({ report }) => report.problems.map(({ code, message }) => `${code} ${message}`);
let built, library, project, run;

beforeAll(async () => {
  built = await buildGenerator();
  library = {
    "Assets/Lib/Lib.asmdef": { name: "Lib" },
    "Assets/Lib/Lib.cs": "public struct Sample { public UnityEngine.RaycastHit Hit; }",
    ...labelled("Assets/Lib/Gen.dll", built.asking(3)),
    ...labelled("Assets/Lib/Quoting.dll", built.helper),
  };
  project = makeProject({
    ...library,
    "Assets/Middle/Middle.asmdef": { name: "Middle", references: ["Lib"] },
    "Assets/Middle/Middle.cs": "",
    "Assets/Cases.Gen.additionalfile": "\uFEFFHolds=1 < 2\r\nBreaks=2 < 1",
    "Assets/Cases.Other.additionalfile": "Foreign=true",
    ...tests(
      "Tests",
      ["Middle"],
      { Generated: `${names.Names} Assert.AreEqual(2, Plain.Count); Assert.True(Plain.Unmanaged); new Plain();` },
      plain,
    ),
    ...tests(
      "Engine",
      ["Lib"],
      {
        Certain: names.Names,
        Method: 'Assert.AreEqual("Hit", Direct.Names());',
        Constant: "Assert.AreEqual(1, Direct.Count);",
        Field: "Assert.True(Direct.Unmanaged);",
        Instance: "new Direct();",
        ThroughOwnType: "Assert.True(Wraps.Unmanaged);",
        ThroughAnotherAssembly: "Assert.True(Samples.Unmanaged);",
      },
      `${plain} [Described] partial class Direct { public RaycastHit Hit; } [Described] partial class Samples { public Sample One; }
       struct Inner { public RaycastHit Hit; } [Described] partial class Wraps { public Inner One; }`,
    ),
    ...tests(
      "Objects",
      ["Lib"],
      { Refused: "new Message();" },
      "[Described] partial class Message { public RaycastHit Payload; }",
    ),
    ...tests("Throws", ["Lib"], { Partial: "new Half();", Unaffected: names.Unaffected }, "partial class Half { }"),
    ...tests(
      "Outside",
      [],
      { Partial: 'new Half(); Assert.IsNull(Type.GetType("DescribedAttribute"));' },
      "partial class Half { }",
    ),
  });
  run = await runUnprepared(project);
});

it("runs both kinds of generator, for the assemblies that reach their owner and no others", () => {
  for (const name of ["Tests.Generated", "Engine.Certain", "Outside.Partial"])
    expect(run.test(name)).toMatchObject({ status: "passed" });
});

it("finds the tests that are generated from the generator's own additional files", () => {
  const listed = run.report.tests.filter(({ name }) => name.startsWith("Listed."));
  expect(listed.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "Listed.Breaks failed",
    "Listed.Holds passed",
  ]);
});

it.each(["Method", "Constant", "Field", "Instance", "ThroughOwnType", "ThroughAnotherAssembly"])(
  "traps what was generated from a placeholder: %s",
  (name) =>
    expect(run.test(`Engine.${name}`)).toMatchObject({
      status: "needs-editor",
      needs: { api: expect.stringContaining("generated code of") },
    }),
);

it("warns of a generator that throws, or objects to a placeholder", () => {
  expect(failures(run)).toEqual([
    expect.stringMatching(/^generator-failed .*Gen\.dll.*GEN2: Payload has no data/),
    expect.stringMatching(/^generator-failed .*InvalidOperationException: No luck/),
  ]);
  expect(["Objects.Refused", "Throws.Partial", "Throws.Unaffected"].map((name) => run.test(name).status)).toEqual([
    "needs-editor",
    "needs-editor",
    "passed",
  ]);
});

it("generates again when an additional file changes", async () => {
  writeFiles(project, { "Assets/Cases.Gen.additionalfile": "Holds=2 < 1" });
  expect((await runUnprepared(project)).test("Listed.Holds").status).toBe("failed");
});

it("generates again when a file that the generator reads on its own changes", async () => {
  const source = `public static class Quoting {
    public static string Quote(string _) => System.Xml.Linq.XDocument.Load("Assets/Names.xml").Root.Value; }`;
  const folder = makeFolder({ "Quoting.cs": source });
  await csc(join(folder, "Quoting.dll"), [join(folder, "Quoting.cs")], [netstandard], ["-target:library"]);
  const reading = makeProject({
    ...library,
    ...tests("Small", ["Lib"], names, plain),
    "Assets/Lib/Quoting.dll": readFileSync(join(folder, "Quoting.dll")),
  });
  for (const [text, status] of Object.entries({ "A,B": "passed", Other: "failed" })) {
    writeFiles(reading, { "Assets/Names.xml": `<names>"${text}"</names>` });
    expect((await runUnprepared(reading)).test("Names").status).toBe(status);
  }
});

it("refuses a generator that Unity would not load, and stops at an error that is certain", async () => {
  const small = makeProject({ ...library, ...tests("Small", ["Lib"], names, `${plain} [Described] class Whole { }`) });
  const stopped = await runUnprepared(small);
  expect([stopped.exitCode, stopped.report.problems]).toMatchObject([
    3,
    [{ code: "GEN1", message: "Whole must be partial", file: "Assets/Small/Code.cs" }],
  ]);

  writeFiles(small, { "Assets/Lib/Gen.dll": built.asking(8) });
  const newer = await runUnprepared(small);
  expect(failures(newer)).toEqual([expect.stringContaining("It needs Roslyn 4.8")]);
  expect(newer.test("Names").status).toBe("needs-editor");
});

it.each([
  ["Hangs", "did not finish in 2000 ms", { PLAYPROOF_GENERATOR_TIMEOUT_MS: "2000" }],
  ["Exits", "ended the compiler", {}],
])("goes on without a generator that %s", async (name, cause, env) => {
  const broken = await runUnprepared(makeProject({ ...library, ...tests(name, ["Lib"], names, plain) }), [], { env });
  expect(failures(broken)).toEqual([expect.stringContaining(cause)]);
  expect(["Names", "Unaffected"].map((each) => broken.test(each).status)).toEqual(["needs-editor", "passed"]);
});
