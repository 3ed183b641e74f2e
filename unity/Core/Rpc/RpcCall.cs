#nullable enable
using System;
using System.Collections.Generic;

namespace Playproof.Core
{
    public enum RpcError
    {
        Unreadable = -32700,
        InvalidRequest = -32600,
        UnknownMethod = -32601,
        InvalidParams = -32602,
        Internal = -32603,
        Unauthorised = -32001,
        Overloaded = -32002,
    }

    /// <summary>A request, from a connection or from this process.</summary>
    public interface ICall
    {
        /// <summary>Its caller still waits.</summary>
        bool IsOpen { get; }

        T Params<T>();
        void Reply(object result);
    }

    /// <summary>A request, which may be answered later and from any thread.</summary>
    public sealed class RpcCall : ICall
    {
        private readonly object? id;
        private readonly object? parameters;

        internal RpcCall(RpcConnection connection, object? id, object? parameters)
        {
            Connection = connection;
            this.id = id;
            this.parameters = parameters ?? new Dictionary<string, object?>();
        }

        public RpcConnection Connection { get; }

        public bool IsOpen => Connection.IsOpen;

        public T Params<T>() => JsonBinder.Bind<T>(parameters);

        public void Reply(object result) => Connection.Send(id, "result", result);

        public void Fail(RpcError code, string message) =>
            Connection.Send(id, "error", new Dictionary<string, object?> { ["code"] = (int)code, ["message"] = message });

        /// <summary>What the handler throws goes to the caller. In Unity's console it would fail a running test.</summary>
        internal void Handle(Action<RpcCall> handler)
        {
            try
            {
                handler(this);
            }
            catch (Exception error)
            {
                Fail(error is FormatException ? RpcError.InvalidParams : RpcError.Internal, error.Message);
            }
        }
    }
}
