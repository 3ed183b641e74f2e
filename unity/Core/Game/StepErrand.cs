#nullable enable
using System;
using System.Diagnostics;

namespace Playproof.Core.Game
{
    /// <summary>Advances a paused game by its own ticks, or else by frames, and leaves it paused.</summary>
    internal sealed class StepErrand : Errand
    {
        /// <summary>Then a frame passes, so that a long step is not taken for a hang.</summary>
        private const int BudgetMs = 100;

        private readonly int wanted;
        private readonly Func<Answer>? tick;
        private readonly Action onEnded;
        private int ticks;

        /// <param name="tick">Runs one and checks the predicates.</param>
        public StepErrand(ICall call, StepParams request, Watch? watch, Func<Answer>? tick, Action onEnded) : base(call, watch, request.TimeoutMs) =>
            (wanted, this.tick, this.onEnded) = (request.Ticks, tick, onEnded);

        private bool IsOver => ticks == wanted || Watch?.Ending != null;

        public override Answer? Advance(bool isNewFrame)
        {
            if (tick == null && isNewFrame) ticks++;
            for (var spent = Stopwatch.StartNew(); tick != null && !IsOver && spent.ElapsedMilliseconds < BudgetMs; ticks++)
            {
                if (tick() is { Outcome: not Outcome.Ok } failure) return failure;
            }
            if (!IsOver && !IsLate) return null;
            return Watch?.Conclude() ?? (IsOver ? Verdict.Ok() : new Answer { Outcome = Outcome.Timeout });
        }

        public override void End(Answer answer)
        {
            onEnded();
            answer.Ticks = ticks;
        }
    }
}
