#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Playproof.Assertions
{
    /// <summary>Counts the offenders of one rule, and fails the test with a line for each of the first.</summary>
    internal sealed class Failures
    {
        private const int MaxLines = 20;

        private readonly string one;
        private readonly string many;
        private readonly List<string> lines = new();
        private int count;

        public Failures(string one, string many)
        {
            this.one = one;
            this.many = many;
        }

        public static AssertionException NothingChecked(string cause) => new($"{cause}, so nothing was checked.");

        /// <summary>Reads the values once, since a query may give others the next time.</summary>
        public static List<T> RequireSome<T>(IEnumerable<T>? values, string otherwise) =>
            values?.ToList() is { Count: > 0 } some ? some : throw NothingChecked(otherwise);

        /// <summary>The line is made at once, and only if it will be shown.</summary>
        public void Add(Func<string> line)
        {
            if (++count <= MaxLines) lines.Add(line());
        }

        public void ThrowIfAny()
        {
            if (count == 0) return;
            var rest = count > MaxLines ? $"\n  ... and {count - MaxLines} more" : "";
            throw new AssertionException($"{count} {(count == 1 ? one : many)}:\n  {string.Join("\n  ", lines)}{rest}");
        }
    }
}
