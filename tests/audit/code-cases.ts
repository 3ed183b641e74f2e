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
  "Assets/Game/Sim/Doubtful.cs": `
using Unity.VisualScripting; // => warning engine-in-core
using Unity.Mathematics;
class Doubtful { float2 place; }`,
  "Assets/Game/Sim/Shipped.cs": `
class OnlyInPlayers {
#if UNITY_EDITOR
  int seed = 42;
#elif UNITY_ANDROID
  int seed = System.DateTime.Now.Second; // => error nondeterminism
#else
  int seed = UnityEngine.Time.frameCount; // => error frame-time-in-core => error engine-in-core
#endif
}`,
  "Assets/Game/Sim/Inline.cs": `
class Inline {
  object Now() => System.DateTime.Now; // => error nondeterminism
#if UNITY_INCLUDE_TESTS
  [NUnit.Framework.Test] public void Runs() => UnityEngine.Debug.Log(System.DateTime.Now);
#endif
}`,
  "Assets/Game/Sim/Combat.cs": `
class Combat {
  int Hit() => Helpers.Roll(); // => warning nondeterminism => warning engine-in-core
  float Step() => Helpers.Delta; // => warning frame-time-in-core => warning engine-in-core
  int Pure(IDice dice) => Helpers.Twice(dice.Roll());
}
interface IDice { int Roll(); }`,
  "Assets/Game/Helpers.cs": `
static class Helpers {
  public static int Roll() => Draw();
  static int Draw() => UnityEngine.Random.Range(1, 7);
  public static float Delta => UnityEngine.Time.deltaTime;
  public static int Twice(int value) => value * 2;
}
class Dice : IDice { public int Roll() => UnityEngine.Random.Range(1, 7); }`,
  "Assets/Game/Sim/Frames.cs": `
using Clock = UnityEngine.Time;
class Frames {
  float Step() => Clock.deltaTime; // => error frame-time-in-core => error engine-in-core
  float Fixed() => UnityEngine.Time.fixedDeltaTime; // => error frame-time-in-core => error engine-in-core
  string Name() => nameof(Clock.time); // => error engine-in-core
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
public class Tracked {
  public int Version;
  public readonly List<string> Notes = new();
  public void Touch() => Version++;
}
public class World : Tracked {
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
  public string Winner;
  string heir;
  public void Name(string name) => heir ??= name;
  public List<Unit> Alive() { var all = new List<Unit>(); foreach (var unit in units) all.Add(unit); return all; }
  public bool TryGetUnits(out List<Unit> found) { found = units; return true; }
  public World Clone() => new World { Gold = Gold };
  int score, lastId;
  bool isDirty;
  public int Score() { if (isDirty) Recount(); return score; }
  void Recount() { score = Gold * 2; isDirty = false; }
  public int NextId() => ++lastId;
  readonly Dictionary<int, int> costs = new();
  public int Cost(int size) { if (costs.TryGetValue(size, out var cost)) return cost; return costs[size] = size * size; }
}
public static class Taxes {
  public static void Collect(World world) => world.Gold--;
  public static void NotWiredYet(World world) => world.Gold = 0;
}
public interface IWorldListener { void OnTick(World world); }
public interface ICommand { void Run(World world); }
public class Gateway {
  public void Tell(IWorldListener listener) => listener.OnTick(State);
  public void Run(ICommand command) => command.Run(State);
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

  "Assets/Game/Indirect.cs": `
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
public class Indirect : MonoBehaviour {
  Gateway game;
  List<Unit> shared, copied;
  World preview;
  void Awake() { shared = game.State.Units; copied = game.State.Units.ToList(); new Roll(shared); }
  void Bypass(string json) {
    shared.RemoveAt(0); // => error gateway-bypass
    foreach (var unit in game.State.Alive()) unit.Health = 0; // => error gateway-bypass
    foreach (var unit in new[] { game.State.Units[0] }) unit.Hit(); // => error gateway-bypass
    if (game.State.Winner == null) game.State.Winner = "me"; // => error gateway-bypass
    game.State.Plan ??= new Plan(); // => error gateway-bypass
    game.State.Name("me"); // => error gateway-bypass
    game.State.NextId(); // => error gateway-bypass
    JsonUtility.FromJsonOverwrite(json, game.State); // => error gateway-bypass
    new int[4].CopyTo(game.State.Tiles, 0); // => error gateway-bypass
    if (game.State.TryGetUnits(out var units)) units.Clear(); // => error gateway-bypass
#if UNITY_IOS
    game.State.Gold++; // => error gateway-bypass
#endif
  }
  void Proper() {
    copied.Clear();
    game.State.Alive().Clear();
    preview = game.State.Clone();
    preview.Gold -= game.State.Score() + game.State.Cost(3);
    if (TryLoad(out var loaded)) loaded.Gold = 1;
    var sorted = game.State.Units;
    sorted = sorted.ToList();
    sorted.Sort();
    new[] { game.State }.Select(world => world.Units.ToList()).First().Clear();
    var groups = new Dictionary<int, List<Unit>>();
    groups[0] = new List<Unit> { game.State.Units[0] };
    foreach (var group in groups) group.Value.Clear();
  }
  static bool TryLoad(out World world) { world = JsonUtility.FromJson<World>("{}"); return true; }
}
public class Roll {
  readonly List<Unit> units;
  public Roll(List<Unit> units) => this.units = units;
  public void Drop() => units.Clear(); // => error gateway-bypass
}
public class Banner : IWorldListener { public void OnTick(World world) => world.Gold++; } // => error gateway-bypass
public class Buy : ICommand { public void Run(World world) => world.Gold--; }
public class Tooltip : Tracked {
  public void Show() { Version++; Notes.Add("shown"); Touch(); }
}
public class Panel {
  Gateway game;
  Tooltip tooltip;
  public void Open(Tooltip given) {
    tooltip = given;
    tooltip.Show();
    tooltip.Version = 0;
    game.State.Version = 0; // => error gateway-bypass
    game.State.Notes.Clear(); // => error gateway-bypass
    game.State.Touch(); // => error gateway-bypass
  }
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
public class Leaver : MonoBehaviour {
  static int kills; // => warning mutable-static
  static bool isQuitting; // => warning mutable-static
  static readonly Dictionary<string, int> counts = new(); // => warning mutable-static
  static readonly List<Leaver> live = new();
  static int open;
  void OnEnable() { live.Add(this); open++; }
  void OnDisable() { live.Remove(this); open--; }
  void OnDestroy() => kills++;
  void OnApplicationQuit() => isQuitting = true;
  public static int Bump(string key) { counts.TryGetValue(key, out var count); return counts[key] = count + 1; }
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
  void Note() => Undo.PerformUndo(); // => error editor-in-player
#endif
#if UNITY_STANDALONE_WIN
  void Refresh() => AssetDatabase.Refresh(); // => error editor-in-player
#endif
  string text = "UnityEditor.Handles";
}`,
  "Assets/Game/Quit.cs": `
using Game.EditorTools; // => error editor-in-player
using Game.EditorKept;
using TMPro.EditorUtilities; // => warning editor-in-player
#if UNITY_EDITOR
using System.Text;
using UnityEditor;
#endif
class Quit {
  void Exit() => EditorApplication.isPlaying = false; // => error editor-in-player
  StringBuilder text; // => error editor-in-player
#if UNITY_IOS
  void Mark() => Undo.ClearAll(); // => error editor-in-player
#endif
#if UNITY_EDITOR
  public static void Draw() => Lines.Draw();
  public static void Log(string text, object context = null) {}
#else
  public static void Log(string text) {}
#endif
#if UNITY_EDITOR || UNITY_ANDROID
  public static void Vibrate() {}
#endif
  void Update() => Draw(); // => error editor-in-player
  void Shake() => Vibrate();
}
#if UNITY_EDITOR
static class Lines { public static void Draw() {} }
#endif
namespace Game.EditorKept {
#if UNITY_EDITOR
  class Window {}
#endif
}`,
  "Assets/Game/Caller.cs": `
class Caller {
  void Draw() => Quit.Draw(); // => error editor-in-player
  System.Type Kind() => typeof(Lines); // => error editor-in-player
  void Log() { Quit.Log("a"); Quit.Vibrate(); }
}`,
  "Assets/Tools/Exporter.cs": `
namespace Game.EditorTools { class Menu {} }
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
  void Refresh() => UnityEditor.AssetDatabase.Refresh(); // => error editor-in-player
}`,

  "Assets/Tests/WorldTests.cs": `
using NUnit.Framework;
public class WorldTests {
  [SetUp] public void Reset() => Statics.Seed = 0;
  [Test] public void Cheats() { new Gateway().State.Gold = 1; Statics.Cheats = true; Statics.Seed = 4; }
}`,
};
