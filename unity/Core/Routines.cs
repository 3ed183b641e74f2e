#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Playproof.Core
{
    /// <summary>Unity only logs what a nested coroutine throws, and never resumes the one that waits for it.</summary>
    public static class Routines
    {
        /// <summary>Steps through nested ones itself, so that what they throw comes out here.</summary>
        public static IEnumerator Flat(IEnumerator routine)
        {
            var stack = new Stack<IEnumerator>(new[] { routine });
            try
            {
                while (stack.Count > 0)
                {
                    if (!stack.Peek().MoveNext()) stack.Pop();
                    else if (stack.Peek().Current is IEnumerator nested) stack.Push(nested);
                    else yield return stack.Peek().Current;
                }
            }
            finally
            {
                // So that their `finally` blocks run.
                foreach (var unfinished in stack) (unfinished as IDisposable)?.Dispose();
            }
        }

        /// <summary>An iterator cannot catch around a yield.</summary>
        public static IEnumerator Catching(IEnumerator routine, Action<Exception> onThrown)
        {
            var flat = Flat(routine);
            bool Advance()
            {
                try
                {
                    return flat.MoveNext();
                }
                catch (Exception error)
                {
                    onThrown(error);
                    return false;
                }
            }
            while (Advance()) yield return flat.Current;
        }

        /// <summary>So that making it can throw only where that is caught.</summary>
        public static IEnumerator Deferred(Func<IEnumerator> make)
        {
            yield return make();
        }

        public static IEnumerator Until(Func<bool> holds)
        {
            while (!holds()) yield return null;
        }
    }
}
