#nullable enable
using System;

namespace Playproof.Core.Game
{
    /// <summary>An armed predicate. Once it has fired it stays so, however briefly it held.</summary>
    internal sealed class Watch
    {
        private readonly Func<Watch, bool> holds;
        private string? obstacle;

        public Watch(Func<Watch, bool> holds) => this.holds = holds;

        /// <summary>Null until it fires or proves impossible.</summary>
        public Answer? Ending { get; set; }
        public object? Seen { get; set; }
        public Action? OnDisarmed { get; set; }

        public void Check()
        {
            if (Ending != null) return;
            var answer = Verdict.Attempt(() => holds(this) ? Verdict.Ok() : new Answer { Outcome = Outcome.Running });
            // While a game loads, its keys often throw or have no instance.
            var mayPass = answer.Outcome is Outcome.Running or Outcome.Unavailable or Outcome.Failed;
            if (mayPass) obstacle = answer.Reason;
            else Ending ??= answer;
        }

        public Answer Conclude()
        {
            var answer = Ending ?? new Answer { Outcome = Outcome.Timeout, Reason = obstacle };
            answer.Seen = Fields.TryLeaf(Seen, out var leaf) ? leaf is string text ? LogBook.Clip(text) : leaf : $"a {Seen!.GetType().Name}";
            answer.OfPredicate = true;
            return answer;
        }
    }
}
