#nullable enable
using System;
using System.Collections.Generic;

namespace Playproof.Core.Game
{
    /// <summary>Waits for a command, and then for the predicate that was armed before it.</summary>
    internal sealed class CommandErrand : Errand
    {
        private const int MaxLines = 50;
        private const int MaxLine = 400;

        private readonly List<string> output = new();
        private readonly Operation operation;
        private readonly LogBook logs;
        private readonly Func<object?, Graph> capture;
        private readonly bool waits;
        private int leftOut;

        public CommandErrand(ICall call, CommandParams request, Watch? watch, Operation operation, LogBook logs, Func<object?, Graph> capture) : base(call, watch, request.TimeoutMs)
        {
            (this.operation, this.logs, this.capture, waits) = (operation, logs, capture, request.Waits);
            logs.Heard += Hear;
        }

        public override Answer? Advance(bool isNewFrame)
        {
            if (operation.Ending is not { } ending) return !waits ? new Answer { Outcome = Outcome.Running } : IsLate ? new Answer { Outcome = Outcome.Timeout } : null;
            var answer = ending.Outcome == Outcome.Ok && Watch != null ? base.Advance(isNewFrame) : new Answer { Outcome = ending.Outcome, Reason = ending.Reason, StackTrace = ending.StackTrace };
            if (answer?.Outcome == Outcome.Ok && operation.Value is not (null or true)) answer.Value = capture(operation.Value);
            return answer;
        }

        public override void End(Answer answer)
        {
            logs.Heard -= Hear;
            lock (output) answer.Output = leftOut > 0 ? new List<string>(output) { $"\u2026 ({leftOut} more lines)" } : output.ToArray();
            answer.Id = operation.Id;
            operation.IsUnattended = true;
        }

        private void Hear(string type, string message)
        {
            lock (output)
            {
                if (output.Count == MaxLines) leftOut++;
                else output.Add((type == LogType.Log ? "" : $"{type}: ") + (message.Length > MaxLine ? message.Substring(0, MaxLine) + "\u2026" : message));
            }
        }
    }
}
