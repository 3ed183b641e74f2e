import { describe, expect, test } from "vitest";
import { fixtureSource } from "../support/cases.js";
import { makeProject, writeFiles } from "../support/project.js";
import { imagesOf, makeUser } from "./resident.js";

const user = makeUser();
const plain = ({ above = 0, answer = 1 }) => `// A comment
public static class Plain {
  public static int Answer() {${"\n".repeat(above)}
    return ${answer};
  }
  public static void Throws(int count) {
    System.Action<int> fail = each => throw new System.Exception();
    Later(fail).GetAwaiter().GetResult();
  }
  static async System.Threading.Tasks.Task Later(System.Action<int> act) {
    await System.Threading.Tasks.Task.CompletedTask;
    act(Answer());
  }
  public static void Traps() {
    UnityEngine.GUI.FocusControl("");
  }
}`;
const placed = (above) => `public static class Placed {
  static int Here([System.Runtime.CompilerServices.CallerLineNumber] int line = 0) => line;${"\n".repeat(above)}
  public static int Line() {
    return Here();
  }
}`;
const project = makeProject({
  "Assets/Plain/Plain.asmdef": { name: "Plain" },
  "Assets/Plain/Plain.cs": plain({}),
  // The assembly's first trap, which may not move.
  "Assets/Plain/First.cs": 'class First { void Trap() { UnityEngine.GUI.FocusControl(""); } }',
  "Assets/Placed/Placed.asmdef": { name: "Placed" },
  "Assets/Placed/Placed.cs": placed(0),
  "Assets/Editor/Tests.cs": fixtureSource("Tests", {
    Values: 'Assert.Fail($"{Plain.Answer()} {Placed.Line()}");',
    Throws: "Plain.Throws(1);",
    Traps: "Plain.Traps();",
  }),
});

test("a method that a patch leaves alone keeps its code, and its lines follow it", async () => {
  await user.run(project);
  const images = imagesOf(project).length;
  for (const edit of [
    { above: 3, answer: 2 },
    { above: 200, answer: 2 },
    { above: 0, answer: 3 },
    // As in the whole compile, but for a comment that keeps the cache from answering.
    { above: 0, answer: "1 /* again */" },
  ]) {
    const { above, answer } = edit;
    writeFiles(project, { "Assets/Plain/Plain.cs": plain(edit), "Assets/Placed/Placed.cs": `${placed(above)} ` });
    const { test, report } = await user.run(project);
    expect(test("Values").message).toBe(`${Number.parseInt(answer, 10)} ${4 + above}`);
    expect(test("Throws")).toMatchObject({ file: "Assets/Plain/Plain.cs", line: 7 + above });
    expect(test("Throws").stackTrace).toContain(`Plain.cs:line ${12 + above}`);
    expect(test("Traps").needs).toMatchObject({ file: "Assets/Plain/Plain.cs", line: 15 + above });
    expect(report.unchecked.members).toBe(2);
    expect(imagesOf(project)).toHaveLength(images);
  }
});

test("a lambda that is edited out is patched, and a static constructor that vanishes is not", async () => {
  const source = (start, value) =>
    `public static class Counter {\n static int start = ${start};\n public static int Value() {\n return start + ${value};\n }\n}`;
  const other = makeProject({
    "Assets/Editor/Counter.cs": source(5, "((System.Func<int>)(() => 1))()"),
    "Assets/Editor/Tests.cs": fixtureSource("Tests", { Value: 'Assert.Fail("" + Counter.Value());' }),
  });
  await user.run(other);
  const images = imagesOf(other).length;
  const after = async (start, value) => {
    writeFiles(other, { "Assets/Editor/Counter.cs": source(start, value) });
    return [(await user.run(other)).test("Value").message, imagesOf(other).length - images];
  };
  expect(await after(5, "2")).toEqual(["7", 0]);
  expect(await after(0, "2")).toEqual(["2", 1]);
});

describe("an edit that leaves the declarations reading alike is still seen", () => {
  const helpers = `public class LineAttribute : System.Attribute {
    public int Line;
    public LineAttribute([System.Runtime.CompilerServices.CallerLineNumber] int line = 0) { Line = line; }
  }`;
  const rules = ({ top = "", max = "= 5;", gap = "" }) => `${top}
public static class Rules {
  public static int Max ${max}${gap}
  [Line] public static int Coins { get; set; }
  [System.Diagnostics.Conditional("CHEATS")]
  static void Cheat() { Coins += 100; }
  public static int Start() { Cheat(); return Coins; }
}`;
  const line = '((LineAttribute)typeof(Rules).GetProperty("Coins").GetCustomAttributes(false)[0]).Line';
  const game = makeProject({
    "Assets/Game/Game.asmdef": { name: "Game" },
    "Assets/Game/Line.cs": helpers,
    "Assets/Game/Rules.cs": rules({}),
    "Assets/Editor/Tests.cs": fixtureSource("Tests", {
      Values: `Assert.Fail(Rules.Max + " " + Rules.Start() + " " + ${line});`,
    }),
  });

  test.each([
    ["nothing", {}, "5 0 4"],
    ["a #define that switches a call on", { top: "#define CHEATS" }, "5 100 4"],
    ["a field that becomes a property", { top: "#define CHEATS", max: "=> 6;" }, "6 100 4"],
    ["an attribute that is told its line", { top: "#define CHEATS", max: "=> 6;", gap: "\n" }, "6 100 5"],
  ])("%s", async (_, edit, values) => {
    writeFiles(game, { "Assets/Game/Rules.cs": rules(edit) });
    expect((await user.run(game)).test("Values").message).toBe(values);
  });
});
