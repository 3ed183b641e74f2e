#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Playproof.Core.Game;
using Playproof.Testing;

namespace Playproof.Core.Testing
{
    /// <summary>What one test wants of its set-up and tear-down.</summary>
    public sealed class TestPlan
    {
        /// <summary>The instance of the test class.</summary>
        public object Fixture = new();
        public TimeSpan Limit;

        /// <summary>Before the scene is loaded.</summary>
        public Action Prepare = () => { };
        public Func<IEnumerator> StartSession = Nothing;
        public Func<IEnumerator> EndSession = Nothing;

        public static IEnumerator Nothing() => Array.Empty<object>().GetEnumerator();
    }

    /// <summary>
    /// The order in which each test of a run begins and ends. After a time-out, the test framework may give a tear-down one
    /// step or none, so what matters most comes before its first yield, and the next set-up does the rest.
    /// </summary>
    public sealed class TestLifecycle
    {
        private readonly IStage stage;
        private readonly TestScenes scenes;
        private readonly Stack<Action> atOnce = new();
        private readonly Stack<Func<IEnumerator>> later = new();
        private readonly List<Exception> faults = new();
        private IEnumerator? ending;
        private GameDriver? game;
        private Action? forgetLines;
        private TimeSpan limit;

        public TestLifecycle(IStage stage) => (this.stage, scenes) = (stage, new TestScenes(stage));

        public GameDriver Game => game ?? throw new PlayproofException("The game can be driven only from StartSession to EndSession.");

        /// <summary>It runs first of all when the test ends, however that comes about. The latest runs first.</summary>
        public void AtEnd(Action cleanUp) => atOnce.Push(cleanUp);

        public IEnumerator SetUp(TestPlan plan) => Routines.Flat(Begin(plan));

        /// <summary>Each step runs even if one before it throws.</summary>
        public IEnumerator TearDown()
        {
            ending ??= Routines.Flat(End());
            while (ending.MoveNext()) yield return ending.Current;
            ending = null;
            var all = faults.ToArray();
            faults.Clear();
            if (all.Length > 0) throw new PlayproofException(string.Join("\n", all.Select(each => each is PlayproofException ? each.Message : each.ToString())), all[0]);
        }

        /// <summary>A one-time tear-down cannot wait, so the next set-up waits for the scene to be gone.</summary>
        public void EndFixture()
        {
            RunAtOnce();
            if (later.Count > 0 || ending != null) return;
            scenes.BeginClose();
            ForgetLines();
        }

        /// <summary>An empty scene stays as it is, since nothing could bring back what the test has put there.</summary>
        public IEnumerator ReloadScene() => Game.Guard(nameof(ReloadScene), () => Deadline.Within(limit, "Reloading the scene", scenes.Reload()));

        private IEnumerator Begin(TestPlan plan)
        {
            yield return Routines.Catching(TearDown(), error => throw new PlayproofException($"The test before this one did not end cleanly. {error.Message}", error));
            limit = plan.Limit;
            var wanted = plan.Fixture.GetType().GetCustomAttribute<TestSceneAttribute>() ?? new TestSceneAttribute();
            var restoreTime = stage.RememberTime();
            // Once for EndSession, which may wait for scaled time, and again for what it and the scene's end change.
            AtEnd(restoreTime);
            later.Push(() => Once(restoreTime));
            // A closure over an ended session would answer for one that has failed to expose itself.
            forgetLines ??= Lines.Remember();
            if (wanted.Lifetime == SceneLifetime.PerTest)
            {
                later.Push(() => Once(ForgetLines));
                later.Push(() => Deadline.Within(limit, "Unloading the scene", scenes.Close()));
            }
            plan.Prepare();

            // Before the scene, whose Awake may track a task or refuse.
            var bridge = StartBridge();
            yield return Deadline.Within(limit, $"Loading {wanted.Path ?? "an empty scene"}", scenes.Open(wanted, plan.Fixture));
            if (bridge.Description.Faults.Count > 0) throw new PlayproofException($"The game cannot be driven: {string.Join(" ", bridge.Description.Faults)}");

            // Also a session that only half started must be ended. It gets a new bridge, with no pause and no call left over.
            later.Push(() => Once(RunAtOnce));
            later.Push(() =>
            {
                StartBridge();
                return Deadline.Within(limit, nameof(plan.EndSession), plan.EndSession());
            });
            yield return Deadline.Within(limit, nameof(plan.StartSession), plan.StartSession());
        }

        private IEnumerator End()
        {
            RunAtOnce();
            while (later.Count > 0) yield return Routines.Catching(Routines.Deferred(later.Pop()), faults.Add);
        }

        private void RunAtOnce()
        {
            while (atOnce.Count > 0) Routines.Catching(Once(atOnce.Pop()), faults.Add).MoveNext();
        }

        private void ForgetLines()
        {
            forgetLines?.Invoke();
            forgetLines = null;
        }

        private TestBridge StartBridge()
        {
            var bridge = new TestBridge(stage.Host);
            stage.Attach(bridge);
            game = new GameDriver(bridge);
            AtEnd(() => EndBridge(bridge));
            return bridge;
        }

        private void EndBridge(TestBridge bridge)
        {
            faults.AddRange(Game.Faults.Select(fault => new PlayproofException(fault)));
            game = null;
            bridge.Dispose();
            stage.Detach();
        }

        private static IEnumerator Once(Action act)
        {
            act();
            yield break;
        }
    }
}
