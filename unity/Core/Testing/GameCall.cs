#nullable enable
using System;
using System.Collections;
using Playproof.Core;

namespace Playproof.Testing
{
    /// <summary>Does nothing until it is given to <c>yield return</c>, and throws there unless it went well.</summary>
    public sealed class GameCall : IEnumerator
    {
        private readonly string text;
        private readonly IEnumerator routine;

        internal GameCall(string text, Func<GameCall, IEnumerator> run) => (this.text, routine) = (text, Routines.Flat(run(this)));

        /// <summary>What a command returned.</summary>
        public object? Value { get; internal set; }

        /// <summary>Why a command was refused.</summary>
        public string? Reason { get; internal set; }

        /// <summary>How far a step went.</summary>
        public int Ticks { get; internal set; }

        object? IEnumerator.Current => routine.Current;

        internal bool HasBegun { get; private set; }

        public override string ToString() => text;

        bool IEnumerator.MoveNext()
        {
            HasBegun = true;
            return routine.MoveNext();
        }

        void IEnumerator.Reset() => throw new NotSupportedException();
    }
}
