#nullable enable
using System;
using System.Collections;
using System.Reflection;
using System.Threading.Tasks;

namespace Playproof.Core.Game
{
    /// <summary>A command or tracked task, from its start to its end. It is polled on the main thread.</summary>
    internal sealed class Operation
    {
        private Func<bool> hasEnded = () => true;
        private Func<object?> result = () => null;
        private Action? advance;
        private string? refusal;

        public Operation(string id, string name) => (Id, Name) = (id, name);

        public string Id { get; set; }
        public string Name { get; }
        public bool IsTracked { get; set; }
        public bool IsUnattended { get; set; }
        public bool IsOfConsole { get; set; }

        /// <summary>The game has logged CMD: for it, and not yet OK: or ERR:.</summary>
        public bool AwaitsLog { get; set; }
        public Answer? Ending { get; private set; }
        public object? Value { get; private set; }
        public string Status => Ending?.Outcome ?? Outcome.Running;

        public static bool IsAsync(Type type) => typeof(IEnumerator).IsAssignableFrom(type) || type.GetMethod("GetAwaiter", Type.EmptyTypes) != null;

        public void Refuse(string reason) => refusal ??= IsTracked ? null : reason;

        public void Begin(Func<object?> start, GameHost host)
        {
            try
            {
                Follow(start(), host);
            }
            catch (Exception error)
            {
                Ending = Verdict.Of(error);
            }
        }

        /// <param name="isNewFrame">A coroutine that the bridge runs advances only then.</param>
        /// <param name="catchUp">Hears what other threads said before it ended.</param>
        public void Poll(bool isNewFrame, Action catchUp)
        {
            if (Ending != null) return;
            try
            {
                if (isNewFrame) advance?.Invoke();
                if (Ending != null || !hasEnded()) return;
                catchUp();
                Value = result();
                if (AwaitsLog && refusal == null && Value is not false) (hasEnded, result) = (() => !AwaitsLog || refusal != null, () => Value);
                else Ending = refusal != null ? Verdict.Failed(refusal) : Value is false ? Verdict.Failed("It returned false.") : Verdict.Ok();
            }
            catch (Exception error)
            {
                Ending = Verdict.Of(error);
            }
        }

        private void Follow(object? returned, GameHost host)
        {
            if (returned is Task task)
            {
                hasEnded = () => task.IsCompleted;
                result = () =>
                {
                    task.GetAwaiter().GetResult();
                    // A refusal must not depend on reflection, which code stripping can break.
                    if (task is Task<bool> flag) return flag.Result;
                    return task.GetType().GetProperty("Result")?.GetValue(task) is { } value && value.GetType().Name != "VoidTaskResult" ? value : null;
                };
            }
            else if (returned?.GetType().GetMethod("GetAwaiter", Type.EmptyTypes)?.Invoke(returned, null) is { } awaiter) FollowAwaiter(awaiter);
            else if (returned is IEnumerator routine and not IEnumerable) FollowCoroutine(routine, host);
            else result = () => returned;
        }

        /// <summary>A ValueTask, a UniTask or Unity's Awaitable. Some may be asked for their result only once.</summary>
        private void FollowAwaiter(object awaiter)
        {
            var type = awaiter.GetType();
            hasEnded = () => type.GetProperty("IsCompleted")!.GetValue(awaiter) is true;
            result = () => type.GetMethod("GetResult", BindingFlags.Public | BindingFlags.Instance)!.Invoke(awaiter, null);
        }

        private void FollowCoroutine(IEnumerator routine, GameHost host)
        {
            var isDone = false;
            hasEnded = () => isDone;
            IEnumerator Run()
            {
                yield return routine;
                isDone = true;
            }
            var unrolled = Routines.Catching(Run(), error => Ending = Verdict.Of(error));
            if (host.StartCoroutine(unrolled)) return;
            advance = () => unrolled.MoveNext();
            advance();
        }
    }
}
