#nullable enable
using System;

namespace Playproof.Testing
{
    /// <summary>Something that a test asked for did not come about. The message says why.</summary>
    public sealed class PlayproofException : Exception
    {
        public PlayproofException(string message, Exception? cause = null) : base(message, cause) { }
    }
}
