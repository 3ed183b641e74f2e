import { beforeAll, describe, expect, it } from "vitest";
import { compileProject } from "../../dist/node/headless/compile.js";
import { planCompile } from "../../src/headless/compile-plan.js";
import { ScriptTexts } from "../../src/headless/script-texts.js";
import { findWeaving } from "../../src/headless/weaving.js";
import { readProject } from "../../src/project/read.js";
import { fixtureSource } from "../support/cases.js";
import { runHeadless, runUnprepared } from "../support/cli.js";
import { makeProject, writeFiles } from "../support/project.js";

const editor = { includePlatforms: ["Editor"] };
const assembly = (folder, name, references, source, rest = {}) => ({
  [`${folder}/${name}/${name}.asmdef`]: { name, references, ...rest },
  [`${folder}/${name}/Code.cs`]: source,
});
const own = (...rest) => assembly("Assets", ...rest);
const cached = (name, ...rest) => ({
  [`Library/PackageCache/${name}@1.0.0/package.json`]: { name, version: "1.0.0" },
  ...assembly(`Library/PackageCache/${name}@1.0.0`, ...rest),
});
const manifest = (...names) => ({
  "Packages/manifest.json": { dependencies: Object.fromEntries(names.map((name) => [name, "1.0.0"])) },
});

describe("a cached package", () => {
  const hud = (call) =>
    `public class Hud { int A() => Tweens.Ease.${call}(1); object B() => new Tweens.Curve().Target.sizeDelta; }`;
  let project;
  beforeAll(() => {
    project = makeProject({
      ...manifest("com.example.maths", "com.example.tweens", "com.example.setup"),
      ...cached("com.example.maths", "Maths", [], "namespace Maths { public struct Pair { public int X; } }"),
      ...cached(
        "com.example.setup",
        "Setup",
        [],
        "namespace Setup { public class Seeds { public static int First() => 7; } }",
      ),
      ...cached(
        "com.example.tweens",
        "Tweens",
        [],
        `namespace Tweens { public class Curve : Absent.Base { public UnityEngine.RectTransform Target; }
          public class Ease { public static int Twice(int x) => 2 * x;
          static void Draw() { UnityEngine.GL.Flush(); } } }`,
      ),
      ...own("Core", ["Maths"], "public struct Cell { Maths.Pair at; public static int Seed; public int X => at.X; }"),
      ...own("Ui", ["Tweens"], hud("Twice")),
      ...own(
        "Tools",
        ["Core", "Setup"],
        "class Boot { [UnityEditor.InitializeOnLoadMethod] static void Run() { Cell.Seed = Setup.Seeds.First(); } }",
        editor,
      ),
      ...own(
        "CoreTests",
        ["Core"],
        fixtureSource(
          "CoreTests",
          {
            Seeded: "Assert.AreEqual(7, Cell.Seed);",
            KeepsAStructOfAnUnreferencedAssembly: "Assert.AreEqual(new[] { 1, 0 }, Walk());",
            AsksForUi: 'Assert.IsNull(Type.GetType("Hud, Ui"));',
          },
          "IEnumerable<int> Walk() { { var cell = new Cell(); yield return 1; yield return cell.X; } }",
        ),
        editor,
      ),
      ...own(
        "UiTests",
        ["Tweens"],
        fixtureSource("UiTests", { Eases: "Assert.AreEqual(4, Tweens.Ease.Twice(2));" }),
        editor,
      ),
    });
  });

  it("is only read when no selected test reaches it", async () => {
    const steps = [];
    const { libraries } = await compileProject(await readProject(project), {
      signal: new AbortController().signal,
      onProgress: (text) => steps.push(text),
      isSelected: ({ name }) => name === "CoreTests",
    });
    expect(steps).toEqual(
      expect.arrayContaining(["Compiling Maths", "Compiling Setup", "Reading Tweens", "Compiling Ui"]),
    );
    expect(steps).not.toContain("Compiling Tweens");
    expect(libraries.map(({ name }) => name)).not.toContain("Tweens");
  });

  it("gives the same verdicts and the same unchecked code with any filter", async () => {
    const [some, all] = [await runUnprepared(project, ["--assembly", "CoreTests"]), await runUnprepared(project)];
    for (const { test, report } of [some, all]) {
      expect(report.problems).toEqual([]);
      expect(test("Seeded").status).toBe("passed");
      expect(test("KeepsAStructOfAnUnreferencedAssembly").status).toBe("passed");
    }
    expect(all.test("Eases").status).toBe("passed");
    expect([some, all].map(({ test }) => test("AsksForUi").status)).toEqual(["needs-editor", "failed"]);
    expect(some.report.unchecked).toEqual(all.report.unchecked);
  });

  it("still shows an error in the code that uses it", async () => {
    writeFiles(project, { "Assets/Ui/Code.cs": hud("Twice").replace("(1)", '("one")') });
    const { exitCode, report } = await runUnprepared(project, ["--assembly", "CoreTests"]);
    expect([exitCode, report.problems]).toMatchObject([3, [{ code: "CS1503", file: "Assets/Ui/Code.cs" }]]);
  });
});

it.each([
  ["new int[0].Sum()", true],
  ["new Dice()", true],
  ["new int[0].Max() + Summary.Face + Hidden", false],
])("compiles a package for what needs no import: %s", async (use, isCompiled) => {
  const source = `namespace Tools.Inner { }
namespace System.Linq {
    public static class More { public static int Sum<T>(this T[] all) => -1; }
    public struct Dice {
        public enum Face { }
    }
    internal class Hidden { }
}`;
  const files = { ...manifest("com.example.tools"), ...cached("com.example.tools", "Tools", [], source) };
  const project = await readProject(
    makeProject({ ...files, ...own("Game", ["Tools"], `class A { object b = ${use}; }`) }),
  );
  expect(planCompile(project).some(({ assembly }) => assembly.name === "Tools")).toBe(isCompiled);
});

it("lets UniTask note the main thread, and traps only what needs its player loop", async () => {
  // Only the names are UniTask's.
  const helper = `using System; using System.Threading; namespace Cysharp.Threading.Tasks {
    public static class PlayerLoopHelper {
      static int mainThreadId; static SynchronizationContext unitySynchronizationContext; static Action[] yielders;
      [UnityEditor.InitializeOnLoadMethod] static void InitOnEditor() { UnityEngine.LowLevel.PlayerLoop.GetCurrentPlayerLoop(); }
      public static bool IsHome => mainThreadId == Thread.CurrentThread.ManagedThreadId && unitySynchronizationContext == SynchronizationContext.Current;
      public static void Queue(Action next) { yielders[0] += next; } }
    public class UniTaskSynchronizationContext : SynchronizationContext { public override void Post(SendOrPostCallback work, object state) { } } }`;
  const cases = {
    Home: "Assert.True(PlayerLoopHelper.IsHome);",
    Queues: "Assert.Catch(() => PlayerLoopHelper.Queue(null));",
    Posts: "new UniTaskSynchronizationContext().Post(_ => Assert.Fail(), null);",
  };
  const source = `using Cysharp.Threading.Tasks;\n${fixtureSource("Tasks", cases)}`;
  const { test, report } = await runHeadless(
    makeProject({ "Assets/Editor/Helper.cs": helper, "Assets/Editor/Tasks.cs": source }),
  );
  expect([report.problems, test("Home").status]).toEqual([[], "passed"]);
  for (const name of ["Queues", "Posts"]) expect(test(name).needs.api).toBe("UniTask's player loop");
});

describe("IL weaving", () => {
  const weaversIn = async (files) => {
    const project = await readProject(makeProject(files));
    const texts = new ScriptTexts(project.root);
    const woven = findWeaving(project, planCompile(project, texts), texts);
    return Object.fromEntries([...woven].map(([name, { api }]) => [name, api.replace("IL weaving by ", "")]));
  };
  const processor = "class Weaver : ILPostProcessor { }";

  it("by a cached package holds back those that use it, and not the users of Burst or Collections", async () => {
    const woven = await weaversIn({
      ...manifest("com.example.net", "com.unity.burst", "com.unity.collections"),
      ...cached("com.unity.burst", "Unity.Burst", [], "namespace Unity.Burst { }"),
      ...cached("com.unity.burst", "Unity.Burst.CodeGen", ["Unity.Burst"], processor, editor),
      ...cached("com.unity.collections", "Unity.Collections", [], "namespace Unity.Collections { }"),
      ...cached("com.unity.collections", "Unity.Collections.CodeGen", ["Unity.Collections"], processor, editor),
      ...cached("com.example.net", "Net", [], "namespace Net.Sync { }"),
      ...cached("com.example.net", "Unity.Net.Codegen", ["Unity.Collections"], processor, editor),
      ...own("Online", ["Net"], "using Net.Sync;"),
      ...own("OnlineTests", ["Online"], "", editor),
      ...own("Voxels", ["Net", "Unity.Burst", "Unity.Collections"], "using Unity.Burst; using Unity.Collections;"),
    });
    expect(woven).toEqual({ Net: "Unity.Net.Codegen", Online: "Unity.Net.Codegen", OnlineTests: "Unity.Net.Codegen" });
  });

  it("holds back the users of a global attribute, and scripts saved as UTF-16", async () => {
    const wide = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const net = "public sealed class SyncedAttribute { }\nnamespace Net.Sync { }";
    const woven = await weaversIn({
      ...manifest("com.example.net"),
      ...cached("com.example.net", "Net", [], net),
      ...cached("com.example.net", "Unity.Net.CodeGen", [], processor, editor),
      ...own("Marks", ["Net"], "class A { [Synced] int b; }"),
      ...own("Offline", ["Net"], "class Unsynced { }"),
      ...own("Wide", ["Net"], wide("using Net.Sync;")),
      ...own("WideAbsent", [], wide("using Mirror;").swap16()),
      ...own("OneLine", [], "using System; using Mirror;"),
    });
    expect(Object.keys(woven).sort()).toEqual(["Marks", "Net", "OneLine", "Wide", "WideAbsent"]);
  });

  it("by an absent package is known by its namespace, unless that is the project's own", async () => {
    const woven = await weaversIn({
      ...own("Imports", [], "\uFEFFusing Unity.Netcode;\r\n"),
      ...own("Marks", [], "class A { [Mirror.Server] static void B() { } }"),
      ...own("Puzzle", [], "using Fusion;\nnamespace Fusion { class A { int B() => Mirror.Angle; } }"),
    });
    expect(woven).toEqual({ Imports: "Unity.Netcode", Marks: "Mirror" });
  });

  it("by a post-processor that names no assembly may be of any", async () => {
    const woven = await weaversIn({ ...own("Unity.Checks.CodeGen", [], processor, editor), ...own("Game", [], "") });
    expect(woven.Game).toBe("Unity.Checks.CodeGen");
  });

  it.each([
    ["<AssemblyNames><Item>Views</Item></AssemblyNames>", ["Views"]],
    ["<AssemblyNameRegex>^Rul</AssemblyNameRegex>", ["Rules"]],
    ["<PropertyChanged />", ["Rules", "Views"]],
  ])("by Fody follows %s", async (content, names) => {
    const config = { "Assets/FodyWeavers.xml": `<Weavers>${content}</Weavers>` };
    expect(Object.keys(await weaversIn({ ...config, ...own("Rules", [], ""), ...own("Views", [], "") }))).toEqual(
      names,
    );
  });
});
