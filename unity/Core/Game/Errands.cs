#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Playproof.Core.Game
{
    /// <summary>The calls that take more than an instant, and the predicates that they have armed.</summary>
    internal sealed class Errands
    {
        private readonly List<Errand> open = new();
        private readonly Action<ICall, Answer> reply;

        public Errands(Action<ICall, Answer> reply) => this.reply = reply;

        public bool IsEmpty => open.Count == 0;

        /// <summary>It is advanced at once, and then in each frame.</summary>
        public void Add(Errand errand)
        {
            open.Add(errand);
            Advance(errand, isNewFrame: false);
        }

        /// <summary>After any of the game's code has run, since a predicate may hold only until the next does.</summary>
        public void CheckWatches()
        {
            foreach (var errand in open) errand.Watch?.Check();
        }

        public void AdvanceAll()
        {
            if (IsEmpty) return;
            foreach (var errand in open.ToArray()) Advance(errand, isNewFrame: true);
        }

        public void FailAll(Func<Answer> answer)
        {
            foreach (var errand in open.ToArray()) End(errand, answer());
        }

        private void Advance(Errand errand, bool isNewFrame)
        {
            if (isNewFrame) errand.Frames++;
            CheckWatches();
            var answer = errand.Call.IsOpen ? Verdict.Attempt(() => errand.Advance(isNewFrame) ?? Errand.NotYet) : Verdict.Failed("The caller has gone.");
            if (answer.Outcome.Length > 0) End(errand, answer);
        }

        private void End(Errand errand, Answer answer)
        {
            open.Remove(errand);
            errand.Watch?.OnDisarmed?.Invoke();
            errand.End(answer);
            answer.Frames = errand.Frames;
            reply(errand.Call, answer);
        }
    }

    /// <summary>Waits for its predicate.</summary>
    internal class Errand
    {
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly int timeoutMs;

        public Errand(ICall call, Watch? watch, int timeoutMs) => (Call, Watch, this.timeoutMs) = (call, watch, timeoutMs);

        public static Answer NotYet => new();

        public ICall Call { get; }
        public Watch? Watch { get; }
        public int Frames { get; set; }

        protected bool IsLate => clock.ElapsedMilliseconds >= timeoutMs;

        /// <summary>Null while it goes on.</summary>
        public virtual Answer? Advance(bool isNewFrame) => Watch!.Ending != null || IsLate ? Watch.Conclude() : null;

        /// <summary>Adds what it knows to its answer, however that came about.</summary>
        public virtual void End(Answer answer) { }
    }
}
