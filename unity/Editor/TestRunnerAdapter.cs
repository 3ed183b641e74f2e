#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Editing;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;

namespace Playproof.Editor
{
    internal sealed class TestRunnerAdapter : ITestRunner
    {
        public IReadOnlyList<string>? ActiveJobs => UnityInternals.ActiveJobs();

#if PLAYPROOF_CAN_CANCEL
        public bool CanCancel => true;
        public void Cancel(string job) => TestRunnerApi.CancelTestRun(job);
#else
        public bool CanCancel => false;
        public void Cancel(string job) => throw new NotSupportedException("Cancelling needs test framework 1.4.");
#endif

        /// <summary>A reload drops callbacks while the run goes on, so this is done in every domain.</summary>
        public void Report(TestJobs jobs) => WithApi(api => api.RegisterCallbacks(new Callbacks(jobs)));

        public string Execute(string mode, IReadOnlyList<TestFilter> filters)
        {
            var translated = filters.Select(filter => new Filter
            {
                testMode = ModeOf(mode),
                assemblyNames = filter.AssemblyNames.ToArray(),
                testNames = filter.TestNames.ToArray(),
                groupNames = filter.GroupNames.ToArray(),
            });
            var job = "";
            WithApi(api => job = api.Execute(new ExecutionSettings(translated.ToArray())));
            return job;
        }

        public void CountTests(string mode, Action<int> onCounted) => WithApi(api => api.RetrieveTestList(ModeOf(mode), root => onCounted(root.TestCaseCount)));

        private static TestMode ModeOf(string mode) => mode == Mode.Play ? TestMode.PlayMode : TestMode.EditMode;

        /// <summary>The object holds no state of a run, and one that was kept would leak at each reload.</summary>
        private static void WithApi(Action<TestRunnerApi> use)
        {
            var api = ScriptableObject.CreateInstance<TestRunnerApi>();
            try
            {
                use(api);
            }
            finally
            {
                UnityEngine.Object.DestroyImmediate(api);
            }
        }

        private sealed class Callbacks : IErrorCallbacks
        {
            private readonly TestJobs jobs;

            public Callbacks(TestJobs jobs) => this.jobs = jobs;

            public void RunStarted(ITestAdaptor testsToRun) => jobs.OnRunStarted();
            public void TestFinished(ITestResultAdaptor result) => jobs.OnFinished(new ResultNode(result));
            public void RunFinished(ITestResultAdaptor result) => jobs.OnRunFinished(new ResultNode(result));
            public void OnError(string message) => jobs.OnError(message);

            public void TestStarted(ITestAdaptor test)
            {
                if (!test.IsSuite) jobs.OnCaseStarted(test.UniqueName, test.FullName);
            }
        }

        private sealed class ResultNode : IResultNode
        {
            private readonly ITestResultAdaptor result;

            public ResultNode(ITestResultAdaptor result) => this.result = result;

            public IEnumerable<IResultNode> Children => (result.Children ?? Array.Empty<ITestResultAdaptor>()).Select(child => new ResultNode(child));
            public string State => result.ResultState;

            // The result's own names are those of a results file. The test's have an index added to duplicates.
            public Outcome Describe() => new()
            {
                Key = result.Test.UniqueName,
                FullName = result.FullName ?? "",
                Name = result.Name ?? "",
                Assembly = result.Test.TypeInfo?.Assembly.GetName().Name ?? "",
                Method = result.Test.Method?.Name ?? "",
                Categories = result.Test.Categories ?? Array.Empty<string>(),
                IsSuite = result.Test.IsSuite,
                State = result.ResultState,
                FailCount = result.FailCount,
                Seconds = result.Duration,
                Message = result.Message,
                StackTrace = result.StackTrace,
                Output = result.Output,
            };
        }
    }
}
