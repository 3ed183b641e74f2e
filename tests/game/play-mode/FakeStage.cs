#nullable disable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Game;
using Playproof.Core.Testing;

namespace PlayMode
{
    /// <summary>Unity's frames, time and scenes, as far as a test's set-up meets them.</summary>
    public sealed class FakeStage : GameHost, IStage, IGameScreen
    {
        public readonly List<string> Events = new();
        public readonly List<Widget> Shown = new();
        public double TimeScale = 1;
        public Action OnFrame;

        /// <summary>Loads that were dropped and not yet finalized. Any at all crash Unity as it exits.</summary>
        public int DroppedOperations;

        private readonly List<Scene> scenes = new();
        private IBridgeInLoop bridge;

        public GameHost Host => this;
        public override IGameScreen Screen => this;
        public IEnumerable<Widget> Widgets => Shown;
        public int OpenScenes => scenes.Count;

        public Action RememberTime()
        {
            var scale = TimeScale;
            return () => TimeScale = scale;
        }

        public IStageScene OpenScene(string path)
        {
            if (path == "Missing.unity") throw new InvalidOperationException("no such scene");
            if (path != null) DroppedOperations++;
            scenes.Add(new Scene { Name = path ?? "empty" });
            return scenes.Last();
        }

        /// <summary>An operation that still runs cannot be finalized.</summary>
        public void CollectGarbage() => DroppedOperations = scenes.Count(scene => !scene.IsLoaded);

        public void Attach(IBridgeInLoop own) => bridge = own;
        public void Detach() => bridge = null;
        public void Capture(string view, Action<byte[]> captured, Action<string> failed) => failed("Nothing is drawn.");
        public void Log(string text) => bridge.Log(LogType.Error, text);

        public void Frame()
        {
            foreach (var scene in scenes.Where(each => each.IsClosing || !each.IsLoaded).ToArray())
            {
                Events.Add($"{(scene.IsClosing ? "unloaded" : "loaded")} {scene.Name}");
                scene.IsLoaded = !scene.IsClosing;
                if (scene.IsClosing) scenes.Remove(scene);
            }
            OnFrame?.Invoke();
            bridge?.Tick();
        }

        /// <summary>As test framework 1.1.33 runs a hook. Gives what it threw.</summary>
        public string RunHook(IEnumerator hook)
        {
            try
            {
                for (; hook.MoveNext(); Frame())
                {
                    if (hook.Current is IEnumerator) return "It yielded a nested coroutine, whose exceptions would be lost.";
                }
                return null;
            }
            catch (Exception error)
            {
                return error.Message;
            }
        }

        /// <summary>A test's body may nest them.</summary>
        public string Run(IEnumerator body) => RunHook(Playproof.Core.Routines.Flat(body));

        private sealed class Scene : IStageScene
        {
            public string Name;
            public bool IsClosing;

            public bool IsLoaded { get; set; }

            public Func<bool> Close()
            {
                IsClosing = true;
                return () => !IsLoaded;
            }
        }
    }
}
