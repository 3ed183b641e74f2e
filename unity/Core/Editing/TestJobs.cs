#nullable enable
using System;
using System.IO;
using System.Linq;

namespace Playproof.Core.Editing
{
    /// <summary>
    /// Runs one job at a time and appends what the test runner says to a file, which the client reads at its own pace.
    /// Unity repeats and omits events around a reload; the client sorts that out.
    /// </summary>
    public sealed class TestJobs
    {
        private const int IdleFramesNeeded = 3;

        private readonly string sessionKey = $"Playproof.Job.{Protocol.Version}";
        private readonly IUnity unity;
        private readonly PrivateFolder folder;
        private readonly Throttling throttling;
        private JobRecord? job;
        private int idleFrames;
        private volatile string? writeFault;

        internal TestJobs(IUnity unity, PrivateFolder folder, Throttling throttling)
        {
            (this.unity, this.folder, this.throttling) = (unity, folder, throttling);
            Console = new ConsoleCapture(unity.Session);
            Lease = new Lease(unity);
            job = unity.Session[sessionKey] is { } text ? JsonBinder.Parse<JobRecord>(text) : null;
            if (job == null) throttling.Restore();
            else Lease.Grant(job.JobId, null, job.SilentMs);
        }

        public ConsoleCapture Console { get; }

        internal Lease Lease { get; }

        internal string? WriteFault => writeFault;

        internal Readiness? Busy =>
            job != null ? new Readiness { State = ReadyState.Busy, ActiveRunId = job.RunId, Unattended = job.Cause != null || !Lease.IsAttended }
            : unity.TestRunner.ActiveJobs?.Count > 0 ? new Readiness { State = ReadyState.Busy }
            : null;

        public void OnRunStarted()
        {
            if (!IsOurs()) return;
            job!.HasBegun = true;
            Save();
        }

        public void OnCaseStarted(string key, string name)
        {
            if (!IsOurs()) return;
            Console.Begin(key);
            Append(new JobEvent { Kind = EventKind.Started, Key = key, Name = name });
        }

        public void OnFinished(IResultNode result)
        {
            if (IsOurs()) AppendOutcome(EventKind.Finished, result);
        }

        public void OnRunFinished(IResultNode root)
        {
            if (!IsOurs()) return;
            AppendChildren(root);
            job!.HasTotal = true;
            AppendOutcome(EventKind.Total, root);
        }

        public void OnError(string? message)
        {
            if (IsOurs()) Blame(EndCause.RunnerError, message);
        }

        internal bool WasStarted(string jobId) => job?.JobId == jobId || File.Exists(folder.PathOf(JobRecord.FileOf(jobId)));

        internal void Start(StartParams request, RpcConnection client)
        {
            // With no filter, the test runner would find no mode either.
            if (request.Filters.Count == 0) throw new FormatException("filters must not be empty.");
            folder.Prune("*.jsonl", TimeSpan.FromDays(1));
            if (!Lease.Grant(request.JobId, client, 0)) throw new InvalidOperationException("The job was cancelled before it started.");
            job = new JobRecord { RunId = request.RunId, JobId = request.JobId, IsPlayMode = request.Mode == Mode.Play };
            (idleFrames, writeFault) = (0, null);
            Append(new JobEvent { Kind = EventKind.Opened, Version = Protocol.Version });
            if (job.Cause != null) return;
            try
            {
                throttling.TurnOff();
                job.RunnerJob = unity.TestRunner.Execute(request.Mode, request.Filters);
                Save();
            }
            catch (Exception error)
            {
                Blame(EndCause.RunnerError, error.Message);
            }
        }

        internal void Tick()
        {
            if (job == null) return;
            // Test framework 1.1 forgets a Play Mode job at the reload into Play Mode, while its tests go on.
            var isRunning = unity.TestRunner.ActiveJobs?.Count > 0 || (job.IsPlayMode && unity.Editor.IsPlaying);
            idleFrames = isRunning ? 0 : idleFrames + 1;
            if (Lease.Lapse is { } lapse) Blame(lapse, null);
            if (idleFrames >= IdleFramesNeeded) End(job);
            else if (isRunning && job.Cause != null && !job.WasToldToStop && !job.HasTotal) Stop(job);
        }

        internal void Suspend()
        {
            Console.Suspend();
            if (job == null) return;
            if (Lease.Lapse is { } lapse) Blame(lapse, null);
            job.SilentMs = Lease.SilentMs;
            Save();
        }

        /// <summary>Callbacks name no job, so once the user has started another, none can be believed.</summary>
        private bool IsOurs()
        {
            if (job == null || job.HasTotal) return false;
            if (job.RunnerJob is { } own && unity.TestRunner.ActiveJobs?.Any(other => other != own) == true)
            {
                job.Cause = EndCause.Overlapped;
                Save();
            }
            return job.Cause != EndCause.Overlapped;
        }

        private void Stop(JobRecord active)
        {
            if (active.RunnerJob == null) return;
            if (unity.TestRunner.CanCancel)
            {
                // After an error the runner is already cleaning up, and a cancel would make it skip steps.
                if (active.Cause != EndCause.RunnerError) unity.TestRunner.Cancel(active.RunnerJob);
            }
            // Once our Play Mode tests have begun, Play Mode is ours and not the developer's.
            else if (active.IsPlayMode && active.HasBegun && active.Cause != EndCause.Overlapped) unity.Editor.ExitPlayMode();
            else return;
            active.WasToldToStop = true;
            Save();
        }

        private void End(JobRecord active)
        {
            throttling.Restore();
            Console.Discard();
            var cause = active.Cause ?? (active.HasTotal ? EndCause.Completed : EndCause.Vanished);
            Append(new JobEvent { Kind = EventKind.Ended, Cause = cause, Detail = active.Detail });
            job = null;
            Save();
            Lease.Release();
        }

        private void Blame(string cause, string? detail)
        {
            if (job is not { Cause: null }) return;
            (job.Cause, job.Detail) = (cause, detail);
            Save();
        }

        private void AppendChildren(IResultNode parent)
        {
            foreach (var child in parent.Children)
            {
                AppendChildren(child);
                AppendOutcome(EventKind.Final, child);
            }
        }

        private void AppendOutcome(string kind, IResultNode result)
        {
            var outcome = result.Describe();
            if (outcome.IsSuite && kind != EventKind.Total && !outcome.State.StartsWith("Failed", StringComparison.Ordinal)) return;
            outcome.ChildStates = result.Children.Select(child => child.State).Distinct().ToArray();
            outcome.Message = ConsoleCapture.Shorten(outcome.Message);
            outcome.StackTrace = ConsoleCapture.Shorten(outcome.StackTrace);
            outcome.Output = ConsoleCapture.Shorten(outcome.Output);
            Append(new JobEvent { Kind = kind, Outcome = outcome, Logs = Console.Take(outcome.Key) });
        }

        private void Append(JobEvent entry)
        {
            entry.Index = job!.Events++;
            try
            {
                if (writeFault == null) folder.AppendLine(JobRecord.FileOf(job.JobId), JsonWriter.Write(entry));
            }
            catch (Exception error) when (PrivateFolder.IsFault(error))
            {
                writeFault = error.Message;
                Blame(EndCause.Cancelled, error.Message);
            }
            Save();
        }

        private void Save() => unity.Session[sessionKey] = job == null ? null : JsonWriter.Write(job);
    }
}
