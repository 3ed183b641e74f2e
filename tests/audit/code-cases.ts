import { editTests } from "./audit.js";

/** A line with `=>` in its comment must have that finding. Every other line is a near miss. */
export const codeCases = {
  "playproof.json": {
    audit: { core: "Assets/Game/Sim", allowInCore: "Vector2Int", gateway: "Gateway", state: "World" },
  },
  "Assets/Game/Game.asmdef": { name: "Game", references: ["Tools"] },
  "Assets/Tools/Tools.asmdef": { name: "Tools", includePlatforms: ["Editor"] },
  "Assets/Tests/Tests.asmdef": editTests("Tests", { references: ["Game"] }),

  "Assets/Game/Sim/Disguised.cs": `
using Point = UnityEngine.Vector3;
using static UnityEngine.Mathf;
class Disguised {
  Point place; // => error engine-in-core
  float Limit(float x) => Clamp01(x); // => error engine-in-core
  void Say() => global::UnityEngine.Debug.Log("a"); // => error engine-in-core
  void Show(Hud hud) {} // => error engine-in-core
  float Far(Map map) => map.Colour.r; // => error engine-in-core
  UnityEngine.Vector2Int allowed;
}`,
  "Assets/Game/Sim/Innocent.cs": `
using UnityEngine;
namespace Own {
  // UnityEngine.Debug.Log(Time.deltaTime); DateTime.Now
  static class Time { public static float deltaTime = 1; }
  struct Vector3 {}
  class DateTime { public static int Now => 1; }
  class Innocent {
    Vector3 place;
    string text = "UnityEngine.Time.deltaTime, new Random()";
    float Step() => Time.deltaTime + DateTime.Now;
#if NEVER
    void Say() => Debug.Log(UnityEngine.Time.time);
#endif
  }
}`,
  "Assets/Game/Sim/Absent.cs": `
using TMPro; // => error engine-in-core
class Absent { TMP_Text label; }`,
  "Assets/Game/Sim/Frames.cs": `
using Clock = UnityEngine.Time;
class Frames {
  float Step() => Clock.deltaTime; // => error frame-time-in-core => error engine-in-core
  float Fixed() => UnityEngine.Time.fixedDeltaTime; // => error frame-time-in-core
  string Name() => nameof(Clock.time);
  float Given(float deltaTime) => deltaTime;
}`,
  "Assets/Game/Sim/Chance.cs": `
using System;
using static System.Guid;
class Chance {
  object Now() => DateTime.UtcNow; // => error nondeterminism
  object Fixed() => new DateTime(2020, 1, 1).AddDays(1);
  Random unseeded = new(); // => error nondeterminism
  Random seeded = new Random(7);
  Random byClock = new Random(Environment.TickCount); // => error nondeterminism
  int Roll() => UnityEngine.Random.Range(1, 7); // => error nondeterminism => error engine-in-core
  object Id() => NewGuid(); // => error nondeterminism
  object Known() => Parse("00000000000000000000000000000000");
  int Seed(string name) => name.GetHashCode(); // => error nondeterminism
  int OfNumber(int value) => value.GetHashCode();
  public override int GetHashCode() => HashCode.Combine("a".GetHashCode(), 1);
  long Took(System.Diagnostics.Stopwatch watch) => watch.ElapsedTicks; // => warning nondeterminism
}`,

  "Assets/Game/Sim/World.cs": `
using System;
using System.Collections.Generic;
public class Unit { public int Health; public virtual void Hit() {} public int Twice() => Health * 2; }
public class Soldier : Unit { public override void Hit() => Health--; }
public class Plan { public int Size; }
public struct Spot { public int X; }
public class World {
  public int Gold { get; set; }
  public Spot Spot;
  public Plan Plan;
  public event Action Changed;
  public int[] Tiles = new int[4];
  readonly List<Unit> units = new();
  string summary;
  public List<Unit> Units => units;
  public List<Unit> Roster() => new List<Unit>(units);
  public string Summary() => summary ??= "cached";
  public void Earn() => Add(1);
  void Add(int amount) => Gold += amount;
}
public static class Taxes {
  public static void Collect(World world) => world.Gold--;
  public static void NotWiredYet(World world) => world.Gold = 0;
}
public class Gateway {
  public World State { get; } = new();
  public int Speed { get; set; }
  public void Tick() => Taxes.Collect(State);
  public void Recruit() => State.Units.Add(new Soldier());
  public void Apply(Action<World> change) => change(State);
}`,
  "Assets/Game/Hud.cs": `
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
public class Map { public Color Colour; }
public class Hud : MonoBehaviour {
  Gateway game;
  readonly Plan draft = new();
  World Current => game.State;
  void Bypass() {
    game.State.Gold = 5; // => error gateway-bypass
    Current.Gold++; // => error gateway-bypass
    var units = Current.Units;
    units.Clear(); // => error gateway-bypass
    foreach (var unit in Current.Roster()) unit.Health = 0; // => error gateway-bypass
    Current.Units.Where(unit => unit.Health > 0).First().Hit(); // => error gateway-bypass
    Current.Tiles[0] = 1; // => error gateway-bypass
    Current.Spot.X = 1; // => error gateway-bypass
    game?.State?.Earn(); // => error gateway-bypass
    Taxes.Collect(Current); // => error gateway-bypass
    Shuffle(Current.Units); // => error gateway-bypass
    System.Action later = Current.Earn; // => error gateway-bypass
    Cheat(Current);
  }
  static void Cheat(World world) => world.Gold = 999; // => error gateway-bypass
  static void Shuffle<T>(List<T> items) => items.Reverse();
  void Proper() {
    game.Tick();
    game.Speed = 2;
    game.Apply(world => world.Gold = 1);
    Current.Changed += Proper;
    Debug.Log(Current.Summary() + Current.Units[0].Twice() + Time.deltaTime + System.DateTime.Now);
    Current.Roster().Clear();
    Shuffle(Current.Units.ToList());
    var spot = Current.Spot;
    spot.X = 2;
    draft.Size = 3;
    var loaded = new World { Gold = 1 };
    loaded.Earn();
    Fill(loaded);
  }
  static void Fill(World world) => world.Units.Add(new Unit());
}`,

  "Assets/Game/Statics.cs": `
using System;
using System.Collections.Generic;
using UnityEngine;
public static class Statics {
  static int score; // => warning mutable-static
  static readonly List<int> history = new(); // => warning mutable-static
  static readonly Counter counter = new(); // => warning mutable-static
  public static event Action Scored; // => warning mutable-static
  public static bool Cheats; // => warning mutable-static
  public static int Seed;
  public static event Action Paused;
  public static int NeverWritten = 3;
  static int lives;
  static readonly Dictionary<int, string> names = new();
  static readonly List<int> scratch = new();
  static readonly List<string> table = new();
  static Counter lazy;
  static Statics() => Register("a");
  static void Register(string name) => table.Add(name);
  public static Counter Lazy => lazy ??= new Counter();
  public static void Play() { score++; lives--; history.Add(1); counter.Up(); }
  public static int Sum() { scratch.Clear();
    scratch.Add(1); return scratch.Count; }
  public static string NameOf(int id) {
    if (!names.TryGetValue(id, out var name)) names[id] = name = id.ToString();
    return name;
  }
  [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
  static void Reset() => lives = 3;
}
public class Counter { int count; public void Up() => count++; }
public class Careless : MonoBehaviour {
  public static Careless Instance; // => warning mutable-static
  void Awake() { Instance = this; Statics.Scored += Awake; }
}
public class Careful : MonoBehaviour {
  public static Careful Instance;
  void OnEnable() { Instance = this; Statics.Paused += OnEnable; }
  void OnDisable() { Instance = null; Statics.Paused -= OnEnable; }
}`,

  "Assets/Game/Gizmo.cs": `
using UnityEditor;
using UnityEditor.SceneManagement; // => error editor-in-player
using UnityEngine;
class Gizmo {
  void Save() => AssetDatabase.SaveAssets(); // => error editor-in-player
  void Mark(Object it) => UnityEditor.EditorUtility.SetDirty(it); // => error editor-in-player
  void Export() => Exporter.Run(); // => error editor-in-player
#if UNITY_EDITOR
  void Select() => Debug.Log(Selection.activeObject);
#endif
#if !UNITY_EDITOR
  void Stop() => UnityEditor.EditorApplication.Exit(0); // => error editor-in-player
#endif
#if DEVELOPMENT_BUILD || UNITY_EDITOR
  void Note() => Undo.PerformUndo();
#endif
  string text = "UnityEditor.Handles";
}`,
  "Assets/Tools/Exporter.cs": `
public static class Exporter { static int runs; public static void Run() { runs++; UnityEditor.AssetDatabase.Refresh(); } }`,

  "Assets/Game/Shipped.cs": `
class Shipped { [NUnit.Framework.Test] public void Adds() {} } // => error harness-in-release`,
  "Assets/Game/Imported.cs": `
using NUnit.Framework; // => warning harness-in-release
class Imported {}`,
  "Assets/Game/Host.cs": `
class Host { Playproof.Core.Game.GameBridge bridge; } // => error harness-in-release`,
  "Assets/Game/Guarded.cs": `
[UnityEngine.TestTools.ExcludeFromCoverage]
class Guarded {
#if UNITY_EDITOR || DEVELOPMENT_BUILD
  Playproof.Core.Game.GameBridge bridge;
#endif
#if UNITY_INCLUDE_TESTS
  void Check() => NUnit.Framework.Assert.Pass();
#endif
}`,

  "Assets/Tests/WorldTests.cs": `
using NUnit.Framework;
public class WorldTests {
  [SetUp] public void Reset() => Statics.Seed = 0;
  [Test] public void Cheats() { new Gateway().State.Gold = 1; Statics.Cheats = true; Statics.Seed = 4; }
}`,
};
