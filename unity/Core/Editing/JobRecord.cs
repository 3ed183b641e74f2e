#nullable enable
using System;

namespace Playproof.Core.Editing
{
    /// <summary>All that is known of the active job. It is stored in the session at every change.</summary>
    internal sealed class JobRecord
    {
        public string RunId = "";
        public string JobId = "";
        public bool IsPlayMode;

        /// <summary>The test runner's own id for it.</summary>
        [MayBeAbsent] public string? RunnerJob;
        public bool HasBegun;
        public bool HasTotal;
        public bool WasToldToStop;
        public int Events;
        public double SilentMs;

        /// <summary>The first thing that went wrong.</summary>
        [MayBeAbsent] public string? Cause;
        [MayBeAbsent] public string? Detail;

        public static string FileOf(string jobId) =>
            Guid.TryParseExact(jobId, "D", out var id) ? $"{id:D}.jsonl" : throw new FormatException("jobId must be a UUID.");
    }
}
