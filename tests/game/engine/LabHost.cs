#nullable disable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Playproof;
using Playproof.Core.Game;

namespace Lab
{
    /// <summary>A tiny engine around the lab game: a loop, scenes, a screen of texts and a store of keys.</summary>
    public sealed class LabHost : GameHost, IGameScreen
    {
        private static readonly ConcurrentQueue<Action> Posted = new();
        private static readonly List<object> SceneObjects = new();
        private static string scene = "Menu";
        private static GameBridge bridge;

        private readonly AutoResetEvent woken = new(false);
        private readonly string saveFolder;
        private Action onFrame;

        public LabHost(string saveFolder) => this.saveFolder = saveFolder;

        [GameState("updates")]
        public static int Updates { get; private set; }

        public override string SaveFolder => saveFolder;
        public override IGameScreen Screen => this;
        public override IReadOnlyList<string> LoadedScenes => new[] { scene };

        public IEnumerable<Widget> Widgets => Farm.Page == "menu"
            ? new[] { new Widget { Path = "menu/title", Text = "Sheep Farm" }, Button("menu/play", "Play", Play), new Widget { Path = "ad/play", Text = "Ad", Click = () => "It is covered by menu." } }
            : Farm.Has("twin-buttons") ? new[] { Button("farm/buy", "Buy", () => { }), Button("farm/buy", "Buy", () => Farm.Buy()) }
            : Farm.Has("empty-screen") ? new Widget[0]
            : new[] { new Widget { Path = "farm/flock", Text = $"{(Farm.Has("stale-screen") ? 0 : Farm.World.Flock.Count)} sheep" }, Button("farm/buy", "Buy", () => _ = Farm.Has("dead-button") || Farm.Buy()) };

        /// <summary>As a plain .NET game, or with `player` as one that saves where a Unity player does on Linux.</summary>
        public static void Run(bool isPlayer)
        {
            var home = Environment.GetEnvironmentVariable(Farm.Has("saves-at-home") ? "HOME" : "XDG_CONFIG_HOME");
            var host = new LabHost(isPlayer || Farm.Has("saves-at-home") ? home + "/unity3d/Acme/Farm" : null);
            if (!host.Start(Environment.GetEnvironmentVariable(GameBridge.FolderVariable)))
            {
                Console.WriteLine("Nobody drives this game.");
                return;
            }
            while (host.Update()) host.woken.WaitOne(5);
        }

        public bool Start(string folder)
        {
            bridge = GameBridge.StartIfAsked(this, folder);
            if (bridge == null) return false;
            SynchronizationContext.SetSynchronizationContext(new Loop());
            (Farm.SaveFolder, Farm.Log) = (() => saveFolder ?? bridge.Sandbox, (type, text) => bridge.Log(type, text));
            if (Farm.Has("bad-line")) Bridge.Command("two words", "", () => { });
            Farm.Boot();
            if (Farm.Has("probe")) ProbeGame.Expose();
            if (Farm.Has("world") || Farm.Has("misconfigured-world")) onFrame = PlayMode.Cases.ExposeWorld(bridge.Sandbox, Farm.Has("misconfigured-world"));
            return true;
        }

        /// <summary>False once it has quit.</summary>
        public bool Update()
        {
            while (Posted.TryDequeue(out var work)) work();
            if (bridge.Clock != Clock.Paused) Updates++;
            onFrame?.Invoke();
            bridge.Tick();
            if (bridge.WantsToQuit) Quit();
            return !bridge.WantsToQuit;
        }

        public void Quit()
        {
            Farm.Quitting?.Invoke();
            bridge.Dispose();
        }

        public override void Wake() => woken.Set();
        public override IEnumerable<object> FindObjects(Type type) => SceneObjects.Where(type.IsInstanceOfType);
        public void Capture(string view, Action<byte[]> captured, Action<string> failed) => Posted.Enqueue(() =>
        {
            if (view == View.Game) captured(Convert.FromBase64String("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="));
            else failed("No Scene view is open.");
        });

        private static void Play()
        {
            if (Farm.Has("probe")) Probes.Counter = 100;
            else Farm.NewGame(1);
        }

        private static Widget Button(string path, string text, Action press) => new()
        {
            Path = path,
            Text = text,
            Click = () =>
            {
                press();
                return null;
            },
        };

        /// <summary>Each holds its barn in another way.</summary>
        [GameCommand("scene")]
        private static void LoadScene(string name) => Posted.Enqueue(() =>
        {
            var barn = new Barn { Hay = name };
            SceneObjects.Clear();
            if (name == "Plain" || name == "Twins") SceneObjects.Add(barn);
            if (name == "Twins") SceneObjects.Add(new Barn());
            if (name == "VContainer") SceneObjects.Add(new FarmScope { Container = new VContainer.Container { Held = barn } });
            if (name == "Zenject") SceneObjects.Add(new Zenject.Context { Container = new Zenject.DiContainer { Held = barn } });
            Bridge.Container("own", type => name == "Own" ? barn : null);
            if (name == "Line") Bridge.Service(barn, "farm");
            bridge.OnSceneLoaded(scene = name);
        });

        private sealed class FarmScope : VContainer.Unity.LifetimeScope { }

        private sealed class Loop : SynchronizationContext
        {
            public override void Post(SendOrPostCallback callback, object state) => Posted.Enqueue(() => callback(state));
        }
    }

    public interface IBarn { }

    [GameService("farm")]
    public sealed class Barn : IBarn
    {
        [GameState("hay")] public string Hay;
    }
}
