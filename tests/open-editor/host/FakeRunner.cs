#nullable enable
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using Playproof.Core.Editing;

namespace StandIn
{
    /// <summary>Plays scripted tests one step an update. Like Unity's runner, it outlives Core's reloads.</summary>
    internal sealed class FakeRunner : ITestRunner
    {
        private readonly FakeEditor editor;
        private IEnumerator? steps;
        private string? job;
        private bool isCancelled;

        public FakeRunner(FakeEditor editor) => this.editor = editor;

        public ConcurrentQueue<string> Ran { get; } = new();
        public ConcurrentQueue<object> Executed { get; } = new();
        public bool IsPlaying { get; set; }
        public bool IsRunning => steps != null;
        public bool CanCancel => !Scenario.OldFramework;

        public IReadOnlyList<string>? ActiveJobs =>
            Scenario.MissingInternals.Any(name => name.StartsWith("TestJob")) ? null : new[] { job, Scenario.UserRun ? "the user's" : null }.OfType<string>().ToArray();

        private Scenario Scenario => editor.Scenario;
        private TestJobs Jobs => editor.Service.Jobs;

        public string Execute(string mode, IReadOnlyList<TestFilter> filters)
        {
            Executed.Enqueue(new Dictionary<string, object?> { ["mode"] = mode, ["filters"] = filters });
            (steps, job, isCancelled) = (Run(mode, filters).GetEnumerator(), Guid.NewGuid().ToString(), false);
            if (Scenario.CutsReplies) editor.BeginReload();
            return job;
        }

        public void Cancel(string job) => isCancelled |= this.job == job;
        public void CancelAsUser() => isCancelled = true;
        public void CountTests(string mode, Action<int> onCounted) => onCounted(editor.LoadedTests.Count(test => test.Mode == mode));

        public void Step()
        {
            if (steps == null) return;
            if (isCancelled || !steps.MoveNext()) (steps, job, IsPlaying) = (null, null, false);
            if (Scenario.ReloadsAtEveryStep) editor.BeginReload();
        }

        private IEnumerable Run(string mode, IReadOnlyList<TestFilter> filters)
        {
            if (Scenario.NeverCallsBack) yield break;
            if (Scenario.RunnerError is { } error)
            {
                Jobs.OnError(error);
                yield break;
            }
            if (mode == Mode.Play)
            {
                IsPlaying = true;
                editor.BeginReload();
                if (Scenario.OldFramework) job = null;
                yield return null;
            }
            Jobs.OnRunStarted();
            yield return null;
            var root = new Node(new Outcome { Key = "[root]", IsSuite = true, State = "Passed" });
            var chosen = editor.LoadedTests
                .Select((test, index) => (Test: test, Key: test.Key ?? $"{test.Name}#{index}"))
                .Where(each => each.Test.Mode == mode && filters.Any(filter => Matches(filter, each.Test, AncestorsOf(each.Test))));
            foreach (var group in chosen.GroupBy(each => (each.Test.Assembly, each.Test.Fixture)))
            {
                var scripted = Scenario.Fixtures.FirstOrDefault(each => each.Name == group.Key.Fixture);
                var fixture = new Node(new Outcome { Key = $"{group.Key}[suite]", FullName = group.Key.Fixture, IsSuite = true, State = "Passed" });
                foreach (var (test, key) in group)
                {
                    var isSkipped = test.Explicit && !filters.Any(filter => IsExplicitMatch(filter, test));
                    var (state, message) =
                        scripted?.FailsChildren == true ? ("Failed:Error(Parent)", $"OneTimeSetUp: {scripted.Message}")
                        : isSkipped ? ("Skipped:Explicit", null)
                        : (test.State, test.Message);
                    foreach (var step in RunCase(test, key, runsBody: !isSkipped && scripted?.FailsChildren != true)) yield return step;
                    var result = CaseNode(test, key, state, message);
                    if (!test.Silent && !test.NeverFinishes) Jobs.OnFinished(result);
                    yield return null;
                    if (Scenario.RepeatsCallbacks && !test.Silent) Jobs.OnCaseStarted(key, test.Name);
                    if (Scenario.RepeatsCallbacks && !test.Silent) Jobs.OnFinished(result);
                    if (!test.NotInFinalTree && !test.NeverFinishes) fixture.Add(CaseNode(test, key, test.FinalState ?? state, message));
                }
                if (scripted != null) (fixture.Outcome.State, fixture.Outcome.Message) = (scripted.State, scripted.Message);
                fixture.Outcome.FailCount += scripted?.UnnamedFailures ?? 0;
                Jobs.OnFinished(fixture);
                root.Add(fixture);
                yield return null;
            }
            Jobs.OnRunFinished(root);
            yield return null;
        }

        private IEnumerable RunCase(ScriptedTest test, string key, bool runsBody)
        {
            if (!test.Silent) Jobs.OnCaseStarted(key, test.Name);
            yield return null;
            if (!runsBody) yield break;
            Ran.Enqueue(test.Name);
            foreach (var message in test.Logs) Jobs.Console.OnLog("Warning", message, "at " + test.Name);
            if (test.ClearsPrefs) editor.PlayerPrefs.DeleteAll();
            foreach (var path in test.Deletes)
            {
                if (Directory.Exists(path)) Directory.Delete(path, true);
                else File.Delete(path);
            }
            foreach (var file in test.Writes)
            {
                Directory.CreateDirectory(Path.GetDirectoryName(file.Key));
                File.WriteAllText(file.Key, (string?)file.Value);
            }
            if (test.Crashes) Process.GetCurrentProcess().Kill();
            while (test.Blocks && !Scenario.Released) Thread.Sleep(5);
            for (var count = 0; count < test.Reloads; count++)
            {
                editor.BeginReload();
                yield return null;
            }
            if (Scenario.RepeatsCallbacks && !test.Silent) Jobs.OnCaseStarted(key, test.Name);
            while (test.Waits && !Scenario.Released) yield return null;
        }

        private static string[] AncestorsOf(ScriptedTest test) => new[] { test.Name, $"{test.Fixture}.{test.Method}", test.Fixture, $"{test.Assembly}.dll" };

        private static bool IsExplicitMatch(TestFilter filter, ScriptedTest test)
        {
            var values = filter.AssemblyNames.Concat(filter.TestNames).Concat(filter.GroupNames).ToArray();
            return values.Length > 0 && !values.Any(IsExclusion) && Matches(filter, test, new[] { test.Name });
        }

        private static bool Matches(TestFilter filter, ScriptedTest test, string[] names) =>
            Holds(filter.AssemblyNames, name => name.Equals(test.Assembly, StringComparison.OrdinalIgnoreCase))
            && Holds(filter.TestNames, names.Contains)
            && Holds(filter.GroupNames, pattern => names.Any(name => Regex.IsMatch(name, pattern)));

        private static bool Holds(IReadOnlyList<string> values, Func<string, bool> matches) =>
            (values.All(IsExclusion) || values.Any(value => !IsExclusion(value) && matches(value))) && !values.Any(value => IsExclusion(value) && matches(value.Substring(1)));

        private static bool IsExclusion(string value) => value[0] == '!';

        private static Node CaseNode(ScriptedTest test, string key, string state, string? message) => new(new Outcome
        {
            Key = key,
            FullName = test.Name,
            Name = test.Name.Substring(test.Fixture.Length + 1),
            Assembly = test.Assembly,
            Method = test.Method,
            Categories = test.Categories.DefaultIfEmpty("Uncategorized").ToArray(),
            State = state,
            FailCount = state.StartsWith("Failed") ? 1 : 0,
            Seconds = 0.0125,
            Message = message,
            StackTrace = test.StackTrace,
            Output = test.Output,
        });

        private sealed class Node : IResultNode
        {
            private readonly List<Node> children = new();

            public Node(Outcome outcome) => Outcome = outcome;

            public Outcome Outcome { get; }
            public IEnumerable<IResultNode> Children => children;
            public string State => Outcome.State;

            public Outcome Describe() => Outcome;

            public void Add(Node child)
            {
                children.Add(child);
                Outcome.FailCount += child.Outcome.FailCount;
                if (child.State.StartsWith("Failed")) Outcome.State = "Failed(Child)";
            }
        }
    }
}
