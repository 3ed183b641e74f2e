#nullable enable
using System;
using System.Reflection;

namespace Playproof.Core.Game
{
    /// <summary>The bridge's own reason for not carrying out a call, as opposed to what the game's code throws.</summary>
    internal sealed class BridgeException : Exception
    {
        public BridgeException(string outcome, string reason) : base(reason) => Outcome = outcome;

        public string Outcome { get; }
        public bool? OfPredicate { get; set; }
    }

    internal static class Verdict
    {
        public static Answer Ok() => new() { Outcome = Outcome.Ok };

        public static Answer Failed(string reason) => new() { Outcome = Outcome.Failed, Reason = LogBook.Clip(reason) };

        public static Answer Of(Exception error)
        {
            while (error is TargetInvocationException or TypeInitializationException or AggregateException && error.InnerException != null) error = error.InnerException;
            if (error is BridgeException own) return new Answer { Outcome = own.Outcome, Reason = own.Message, OfPredicate = own.OfPredicate };
            var answer = Failed($"{error.GetType().Name}: {error.Message}");
            answer.StackTrace = LogBook.Clip(error.StackTrace ?? "");
            return answer;
        }

        public static Answer Attempt(Func<Answer> call)
        {
            try
            {
                return call();
            }
            catch (Exception error)
            {
                return Of(error);
            }
        }
    }
}
