import { describe, expect, test } from "vitest";
import { Impact } from "../../dist/node/changes/impact.js";
import { readFacts } from "../../dist/node/changes/script-facts.js";

const assemblies = [
  { name: "Game", references: [] },
  { name: "Other", references: [] },
  { name: "Tests", references: ["Game"] },
];
const fixture = (name, body) => `class ${name} { [Test] public void Works() { ${body} } }`;

/** The fixtures that an edit selects. Scripts that end in `Tests` hold one each, and `null` deletes a script. */
function chosen(before, edits, { data = false } = {}) {
  const all = { IdleTests: fixture("IdleTests", ""), ...before, ...edits };
  const version = ([path, text], assembly) => ({ path, assembly, facts: readFacts(Buffer.from(text)) });
  const assemblyOf = (path) => (/Tests/.test(path) ? "Tests" : /^Other/.test(path) ? "Other" : "Game");
  const current = Object.entries(all).filter(([, text]) => text !== null);
  const earlier = Object.entries(before).filter(([path]) => path in edits);
  const tests = current
    .filter(([path]) => path.endsWith("Tests"))
    .map(([className]) => ({ assembly: "Tests", namespace: "", className, mode: "edit" }));
  const versions = [
    ...current.map((each) => version(each, assemblyOf(each[0]))),
    ...earlier.map((each) => version(each)),
  ];
  const impact = new Impact(versions, assemblies, tests);
  const reachOf = impact.affectedBy({ scripts: Object.keys(edits), data });
  const isNeeded = impact.neededBy(tests.filter((each) => reachOf(each) === "runs"));
  return tests
    .filter((each) => reachOf(each) || isNeeded(each))
    .map(({ className }) => className)
    .sort();
}
const touch = (scripts, path) => chosen(scripts, { [path]: `${scripts[path]} ` });

describe("an edit reaches the test", () => {
  test.each([
    [
      "through a constant of a constant",
      "class Edited { public const int A = 1; }",
      "class Mid { public const int B = Edited.A; }",
      "Use(Mid.B);",
    ],
    [
      "through a base class",
      "class Edited { public virtual void Go() {} }",
      "class Mid : Edited {}",
      "new Mid().Go();",
    ],
    [
      "through an override that a factory creates",
      "class Edited : IShape {}",
      "class Mid { public static IShape Make() => new Edited(); }",
      "Mid.Make().Area();",
    ],
    ["through another part of a class", "partial class Mid { int a; }", "partial class Mid {}", "new Mid();"],
    ["through an attribute", "class TunedAttribute : Attribute {}", "[Tuned] class Mid {}", "new Mid();"],
    [
      "through an extension method",
      "static class Edited { public static (int, int) Twice<T>(this T a) => default; }",
      "",
      "3.Twice();",
    ],
    [
      "through an extension that foreach calls",
      "static class Edited { public static E GetEnumerator(this int a) => null; }",
      "",
      "foreach (var i in 3) {}",
    ],
    [
      "through an extension that a query calls",
      "static class Edited { public static int Select(this int a, F f) => 0; }",
      "",
      "Use(from a in 3 select a);",
    ],
    [
      "through a delegate type",
      "namespace N { public delegate List<int> Rule<T>(T a = default); }",
      "",
      "Rule<int> rule;",
    ],
    ["through an alias", "enum Edited { A }", "using E = Edited; class Mid { E e; }", "new Mid();"],
    ["in the hole of a string", "class Edited {}", "", 'Use($"{{ {(true ? "}" : $@"""{Edited.A:0//}")}");'],
    ["after a quote in a character", "class Edited {}", "", `Use('"', '\\'', "//", @"\\", Edited.A);`],
    ["in a file-scoped namespace", "namespace N; public readonly struct Edited {}", "", "new Edited();"],
    [
      "when each branch opens the brace",
      "#if A\nclass First : B {\n#else\nclass Second {\n#endif\n} class Edited {}",
      "",
      "new Edited();",
    ],
    ["by a name that is not ASCII", "\uFEFFclass Größe {}\r\n", "", "new @Größe();"],
    ["by a type's name in a string", "class Edited {}", "", 'Type.GetType("N.Edited, Game");'],
    ["by a name that is computed", "class Edited {}", "", 'Type.GetType("Edi" + "ted");'],
    [
      "by a search of all types",
      "class Edited {}",
      "class Mid { object All => typeof(Mid).Assembly.GetTypes(); }",
      "new Mid();",
    ],
    ["that reads scripts as text", "class Edited {}", "", 'Directory.GetFiles("Assets", "*.cs");'],
    ["that loads an asset", "class Edited : Mid {}", "class Mid : ScriptableObject {}", 'Resources.Load("Sword");'],
  ])("%s", (_, Edited, Mid, body) => {
    expect(touch({ Edited, Mid, UserTests: fixture("UserTests", body) }, "Edited")).toEqual(["UserTests"]);
  });

  test("when a name that it uses is added, deleted or renamed away", () => {
    const scripts = { Far: "namespace Far { class Dice {} }", UserTests: fixture("UserTests", "new Dice();") };
    const Near = "class Dice {}";
    expect(chosen(scripts, { Near })).toEqual(["UserTests"]);
    expect(chosen({ ...scripts, Near }, { Near: null })).toEqual(["UserTests"]);
    expect(chosen({ ...scripts, Near }, { Near: "class Die {}" })).toEqual(["UserTests"]);
  });

  test("in a script that is saved as UTF-16", () => {
    expect(readFacts(Buffer.from("\uFEFFclass Größe {}", "utf16le")).declares).toEqual(["Größe"]);
  });

  test("that reads files, when one of them changed", () => {
    const scripts = {
      Mid: 'class Mid { string a = File.ReadAllText("a"); }',
      UserTests: fixture("UserTests", "new Mid();"),
    };
    expect(chosen(scripts, {}, { data: true })).toEqual(["UserTests"]);
    expect(chosen(scripts, {})).toEqual([]);
  });
});

test.each([
  ["a start-up hook", "Hook", "class Hook { [InitializeOnLoadMethod] static void Go() => Edited.Go(); }"],
  ["a set-up fixture", "TestsSetUp", "[SetUpFixture] class All { [OneTimeSetUp] void Go() => Edited.Go(); }"],
  ["an assembly's attribute", "TestsInfo", "[assembly: Timeout(Edited.Limit)]"],
  ["a script that cannot be read", "Odd", "#if NEVER\n/*\n#endif\nclass Odd {}"],
])("every test is affected through %s", (_, path, text) => {
  expect(touch({ Edited: "class Edited {}", [path]: text }, "Edited")).toEqual(["IdleTests"]);
  expect(chosen({ Edited: "class Edited {}", [path]: text }, { [path]: null })).toEqual(["IdleTests"]);
});

test.each([
  ["in a comment or a text", "class Edited {}", '/* Edited */ Use("Edited"); // Edited\n'],
  ["of a nested type", "class Edited { enum State {} }", "State state;"],
  [
    "of a script that no asset of plain text can hold",
    "class Edited : MonoBehaviour {}",
    'Resources.Load<TextAsset>("a");',
  ],
])("a name %s selects nothing", (_, Edited, body) => {
  expect(touch({ Edited, UserTests: fixture("UserTests", body) }, "Edited")).toEqual([]);
});

test("a name in an assembly that the test cannot see selects nothing", () => {
  expect(chosen({ UserTests: fixture("UserTests", "new Dice();") }, { OtherDice: "class Dice {}" })).toEqual([]);
});

describe("a test that leaves something behind runs with the one that reads it", () => {
  const list = "public static readonly List<int> All = new();";
  const pair = (Bank, write, read) => ({
    Bank: `class Bank { public static int Pure() => 1; ${Bank} } class Purse { public int Coins; } class Branch : Bank {}`,
    WriterTests: fixture("WriterTests", write),
    ReaderTests: fixture("ReaderTests", read),
    PureTests: fixture("PureTests", "Bank.Pure();"),
  });

  test.each([
    ["a field", "public static int A, Rate = 1;", "Bank.Rate = 2;", "Use(Bank.Rate);"],
    ["an inherited property", "public static int Rate { get; set; } = 1;", "Branch.Rate += 2;", "Use(Bank.Rate);"],
    [
      "a private counter",
      "static int n; public static void Bump() => n++; public static int Count => n;",
      "Bank.Bump();",
      "Use(Bank.Count);",
    ],
    ["a list", "public static readonly List<int> All = new() { 1 };", "Bank.All.Add(2);", "Use(Bank.All);"],
    [
      "a list behind a property",
      "static readonly int[] all = { 1 }; public static int[] All => all;",
      "Bank.All[0] = 2;",
      "Use(Bank.All);",
    ],
    [
      "an object",
      "public static readonly Purse Shared = new();",
      "var p = Bank.Shared; p.Coins = 1;",
      "Use(Bank.Shared);",
    ],
    [
      "an event",
      "public static event Action Paid; public static void Pay() => Paid();",
      "Bank.Paid += Throw;",
      "Bank.Pay();",
    ],
    [
      "a singleton's list",
      "public static Bank Instance { get; } = new Bank(); public List<string> Items { get; } = new List<string>();",
      'Bank.Instance.Items.Add("axe");',
      "Use(Bank.Instance.Items.Count);",
    ],
    [
      "a generic singleton",
      "public class One<T> where T : new() { public static T Instance { get; } = new T(); }",
      "Bank.One<Purse>.Instance.Empty();",
      "Use(Bank.One<Purse>.Instance);",
    ],
    [
      "a service locator",
      "static readonly Dictionary<Type, object> all = new(); public static T Get<T>() => (T)all[typeof(T)];",
      "Bank.Get<Purse>().Coins = 5;",
      "Use(Bank.Get<Purse>());",
    ],
    ["a list in a local", list, "var all = Bank.All; all.Add(1);", "Use(Bank.All.Count);"],
    ["a list with an extension method", list, "Bank.All.Draw();", "Use(Bank.All.Count);"],
    ["a list that is passed on", list, "Fill(Bank.All);", "Use(Bank.All[0]);"],
    [
      "a list of lists",
      "public static readonly List<List<int>> All = new();",
      "Fill(Bank.All[0]);",
      "Use(Bank.All[0]);",
    ],
    [
      "a list with a second name",
      `${list} public static readonly List<int> Same = All;`,
      "Bank.Same.Add(1);",
      "Use(Bank.All.Count);",
    ],
    [
      "a list that is read by its second name",
      `${list} public static readonly IReadOnlyList<int> View = All;`,
      "Bank.All.Add(1);",
      "Use(Bank.View.Count);",
    ],
    [
      "a list that a static constructor names again",
      `${list} public static readonly List<int> Same; static Bank() { Same = All; }`,
      "Bank.Same.Add(1);",
      "Use(Bank.All.Count);",
    ],
    [
      "an object in two tables",
      "static readonly Purse One = new(); public static readonly Purse[] All = { One }; public static readonly Dictionary<int, Purse> ById = All.ToDictionary(Id); public static int Total => One.Coins;",
      "Bank.ById[0].Coins = 1;",
      "Use(Bank.Total);",
    ],
    ["a struct", "public static Vector3 Spot;", "Bank.Spot.x = 1;", "Use(Bank.Spot);"],
    [
      "an object from elsewhere",
      "public static readonly Deck Cards = new();",
      "Bank.Cards.Draw();",
      "Use(Bank.Cards);",
    ],
    ["PlayerPrefs", "", 'PlayerPrefs.SetInt("a", 1);', 'PlayerPrefs.GetInt("a");'],
    ["the scene", "", "new GameObject().AddComponent<Branch>();", "Object.FindObjectOfType<Bank>();"],
  ])("in %s", (_, members, write, read) => {
    const scripts = pair(members, write, read);
    const expected = ["ReaderTests", "WriterTests"];
    expect(touch(scripts, "WriterTests")).toEqual(expected);
    expect(touch(scripts, "ReaderTests")).toEqual(expected);
    expect(chosen(scripts, { WriterTests: null })).toContain("ReaderTests");
  });

  test("that a start-up hook fills by reflection", () => {
    const Hook = "class Hook { [InitializeOnLoadMethod] static void Go() { Bank.All.Add(TypeCache.Count); } }";
    expect(touch({ ...pair(list, "", "Use(Bank.All[0]);"), Hook, Edited: "class Edited {}" }, "Edited")).toEqual([
      "ReaderTests",
    ]);
  });

  test.each([
    [
      "is only filled at the start",
      "public static readonly Dictionary<int, string> Names = new(); static Bank() { Names[1] = null; }",
      "Use(Bank.Names[1], Bank.Names.Count); foreach (var name in Bank.Names) {}",
    ],
    [
      "holds objects that cannot change, behind a view",
      "public class Item { public int Cost { get; } } static readonly Item[] all = {}; public static IReadOnlyList<Item> All => all;",
      "Use(Bank.All);",
    ],
  ])("but not for a table that %s", (_, table, use) => {
    expect(touch(pair(table, use, use), "WriterTests")).toEqual(["WriterTests"]);
  });
});
