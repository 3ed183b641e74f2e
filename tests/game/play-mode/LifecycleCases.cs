#nullable disable
using System;
using System.Collections;
using System.Linq;
using Lab;
using Playproof;
using Playproof.Core;
using Playproof.Core.Game;
using Playproof.Core.Testing;
using Playproof.Testing;

namespace PlayMode
{
    /// <summary>Each gives what happened, in order.</summary>
    public sealed class LifecycleCases
    {
        private readonly FakeStage stage = new();
        private readonly TestLifecycle lifecycle;

        public LifecycleCases() => lifecycle = new TestLifecycle(stage);

        private GameDriver Game => lifecycle.Game;

        public object PerTest()
        {
            var fixture = new Fresh();
            RunTest(fixture, () => Do("body"));
            RunTest(fixture, () => Do("reload").Then(lifecycle.ReloadScene()));
            return stage.Events;
        }

        public object PerFixture()
        {
            var fixture = new Keeping();
            RunTest(fixture, () => Do("one"));
            RunTest(fixture, () => Do("two"));
            lifecycle.EndFixture();
            RunTest(new object(), () => Do("three"));
            return stage.Events.Where(each => !each.Contains(" at ")).ToArray();
        }

        public object FailedTest()
        {
            RunTest(new object(), () => Do("body", () => stage.TimeScale = 0).Then(Throw("assertion")), end: () => Do($"end at {stage.TimeScale}", () => stage.TimeScale = 4));
            return Summary();
        }

        public object FailedStart()
        {
            RunTest(new object(), () => Do("body"), start: () => Do("start").Then(Throw("nested")));
            RunTest(new Lost(), () => Do("body"));
            return Summary();
        }

        public object FailedEnd()
        {
            RunTest(new object(), () => Do("body", () =>
            {
                lifecycle.AtEnd(() => stage.Events.Add("clean-up"));
                lifecycle.AtEnd(() => throw new PlayproofException("first"));
            }), end: () => throw new PlayproofException("second"));
            return Summary();
        }

        public object EndlessStart()
        {
            Note(stage.RunHook(lifecycle.SetUp(new TestPlan { Limit = TimeSpan.FromMilliseconds(200), StartSession = () => Routines.Until(() => false) })));
            return stage.Events;
        }

        /// <summary>After a time-out, a tear-down gets one step, or none if another came before it.</summary>
        public object TimedOut()
        {
            foreach (var getsOneStep in new[] { true, false })
            {
                Note(stage.RunHook(lifecycle.SetUp(Plan(new object()))));
                stage.TimeScale = 0;
                if (getsOneStep) lifecycle.TearDown().MoveNext();
                stage.Events.Add($"cut off at {stage.TimeScale}");
            }
            RunTest(new object(), () => Do("body"));
            return Summary();
        }

        public object CrashOnExit(bool isBare)
        {
            if (isBare) stage.OpenScene("Farm.unity");
            else RunTest(new Fresh(), () => lifecycle.ReloadScene());
            stage.Frame();
            return stage.DroppedOperations;
        }

        public object Driving()
        {
            IEnumerator Body()
            {
                Bridge.Tick(() => Probes.Counter++);
                Bridge.Command("no", "", () => Bridge.Refuse("no room"));
                stage.Shown.Add(new Widget { Path = "menu/play", Text = "Play", Click = () => Do("clicked").MoveNext() ? null : "" });
                var echo = Game.Cmd("echo \"a b\" 1.5 rain (2, 3)");
                yield return echo;
                yield return Game.Cmd("blink", until: "counter == 7");
                yield return Game.Step(3);
                var step = Game.StepUntil("counter_over:9");
                yield return step;
                Game.Resume();
                var refusal = Game.Refuses("no");
                yield return refusal;
                stage.OnFrame = () => stage.Log("a sheep");
                yield return Game.Wait("log_match:sheep");
                stage.OnFrame = null;
                yield return Game.WaitForText("Pla");
                yield return Game.Click("play");
                stage.Events.Add($"{echo.Value.GetType().GetProperty("text").GetValue(echo.Value)}, {step.Ticks}, {refusal.Reason}, {Game.State<int>("counter")}, {Game.Holds("counter > 10")}, {Game.State<Animal>("zoo.goat").GetType().Name}");
            }
            RunTest(new object(), Body, end: () => Game.Cmd("count 0"));
            return stage.Events;
        }

        public object FailedCalls()
        {
            Bridge.Command("no", "", () => false);
            RunTest(new object(), () => Do("", () =>
            {
                Bridge.State("earlier", "", () => 1);
                Bridge.SaveFinished();
            }));
            var bodies = new Func<IEnumerator>[]
            {
                () => Game.Cmd("no"),
                () => Game.Cmd("throw"),
                () => Game.Cmd("cuont"),
                () => Game.Cmd("count 3").Then(Game.Wait("counter > 5", timeoutMs: 1)),
                () => Game.Refuses("count 1"),
                () => Game.Refuses("throw"),
                () => Game.WaitForText("Gold", timeoutMs: 1),
                () => Game.Click("play"),
                () => Do("", () => Game.State<string>("counter")),
                () => Do("", () => Game.Wait("counter > 5")),
                () => Do("", () => lifecycle.ReloadScene()),
                () => Do("", () => Game.Holds("zoo.cells[nowhere] == a")),
                () => Game.Wait("earlier == 1"),
                () => Game.Wait("save_count >= 1", timeoutMs: 1),
                () => Do("", stage.Detach).Then(Game.Wait("counter > 5")),
            };
            return bodies.Select(body =>
            {
                stage.Events.Clear();
                RunTest(new object(), body);
                return stage.Events.FirstOrDefault(each => each.StartsWith("! "))?.Split('\n')[0];
            }).ToArray();
        }

        private object Summary() => new object[] { stage.Events, stage.TimeScale, stage.OpenScenes };

        private TestPlan Plan(object fixture, Func<IEnumerator> start = null, Func<IEnumerator> end = null) => new()
        {
            Fixture = fixture,
            Limit = TimeSpan.FromMinutes(1),
            StartSession = start ?? (() => Do($"start at {stage.TimeScale}")),
            EndSession = end ?? (() => Do($"end at {stage.TimeScale}")),
        };

        /// <summary>As the test framework does: no body after a failed set-up, and always the tear-down.</summary>
        private void RunTest(object fixture, Func<IEnumerator> body, Func<IEnumerator> start = null, Func<IEnumerator> end = null)
        {
            Note(stage.RunHook(lifecycle.SetUp(Plan(fixture, start, end))) ?? stage.Run(Routines.Deferred(body)));
            Note(stage.RunHook(lifecycle.TearDown()));
        }

        private void Note(string fault)
        {
            if (fault != null) stage.Events.Add($"! {fault}");
        }

        private IEnumerator Do(string what, Action act = null)
        {
            stage.Events.Add(what);
            act?.Invoke();
            yield return null;
        }

        private static IEnumerator Throw(string message) => Routines.Deferred(() => throw new InvalidOperationException(message));

        [TestScene("Farm.unity")]
        private class Farmed { }

        private sealed class Fresh : Farmed { }

        [TestScene("Farm.unity", Lifetime = SceneLifetime.PerFixture)]
        private sealed class Keeping { }

        [TestScene("Missing.unity")]
        private sealed class Lost { }
    }

    internal static class Sequence
    {
        public static IEnumerator Then(this IEnumerator first, IEnumerator second)
        {
            yield return first;
            yield return second;
        }
    }
}
