#nullable enable
using System;
using System.Collections;
using System.Diagnostics;
using Playproof.Testing;

namespace Playproof.Core.Testing
{
    /// <summary>The test framework gives a set-up or a tear-down no time limit of its own.</summary>
    public static class Deadline
    {
        /// <param name="limit">In real time, which passes whatever the time scale is.</param>
        public static IEnumerator Within(TimeSpan limit, string subject, IEnumerator routine)
        {
            var (flat, clock) = (Routines.Flat(routine), Stopwatch.StartNew());
            using var unfinished = (IDisposable)flat;
            while (flat.MoveNext())
            {
                if (clock.Elapsed > limit) throw new PlayproofException(FormattableString.Invariant($"{subject} did not end within {limit.TotalSeconds} s."));
                yield return flat.Current;
            }
        }
    }
}
