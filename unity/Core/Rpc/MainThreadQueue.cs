#nullable enable
using System;
using System.Collections.Concurrent;

namespace Playproof.Core
{
    /// <summary>Carries requests to the thread that may use Unity's API.</summary>
    public sealed class MainThreadQueue
    {
        private const int MaxWaiting = 1024;

        private readonly ConcurrentQueue<(RpcCall Call, Action<RpcCall> Handler)> waiting = new();

        public Action<RpcCall> Deferred(Action<RpcCall> handler) => call =>
        {
            if (waiting.Count < MaxWaiting) waiting.Enqueue((call, handler));
            else call.Fail(RpcError.Overloaded, $"{MaxWaiting} requests already wait for the main thread.");
        };

        public void Drain()
        {
            for (var left = waiting.Count; left > 0 && waiting.TryDequeue(out var next); left--)
            {
                // A client that gave up, as behind a dialog, must not have its request carried out later.
                if (next.Call.Connection.IsOpen) next.Call.Handle(next.Handler);
            }
        }
    }
}
