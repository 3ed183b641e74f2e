#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Threading;

namespace Playproof.Core
{
    /// <summary>
    /// JSON-RPC 2.0 on a free loopback port. A client's first request must be `hello` with the token. Handlers run on
    /// the client's own thread, not the thread pool, which a game can exhaust.
    /// </summary>
    public sealed class RpcServer : IDisposable
    {
        private const int MaxMessageBytes = 64 * 1024 * 1024;
        private const int MaxGreetingBytes = 1024;
        private const int GreetingTimeoutMs = 10_000;
        private const int MaxConnections = 64;
        private const int AcceptPollMicroseconds = 25_000;
        private const int ThreadExitMs = 1000;

        private readonly IReadOnlyDictionary<string, Action<RpcCall>> handlers;
        private readonly Socket listener = new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        private readonly ConcurrentDictionary<RpcConnection, Thread> connections = new();
        private readonly Thread acceptor;
        private volatile bool isDisposed;

        public RpcServer(IReadOnlyDictionary<string, Action<RpcCall>> handlers)
        {
            this.handlers = handlers;
            listener.Bind(new IPEndPoint(IPAddress.Loopback, 0));
            listener.Listen(MaxConnections);
            Port = ((IPEndPoint)listener.LocalEndPoint).Port;
            acceptor = new Thread(Accept) { IsBackground = true, Name = "Playproof listener" };
            acceptor.Start();
        }

        public int Port { get; }

        public string Token { get; } = NewToken();

        public bool HasClients => connections.Keys.Any(connection => connection.IsTrusted);

        /// <summary>Waits for its threads, because one left in a socket call can hang a domain reload.</summary>
        public void Dispose()
        {
            isDisposed = true;
            listener.Close();
            acceptor.Join(ThreadExitMs);
            var open = connections.ToArray();
            foreach (var each in open) each.Key.Close();
            foreach (var each in open) each.Value.Join(ThreadExitMs);
        }

        private static string NewToken()
        {
            var bytes = new byte[32];
            using var random = RandomNumberGenerator.Create();
            random.GetBytes(bytes);
            return Convert.ToBase64String(bytes);
        }

        private void Accept()
        {
            while (!isDisposed)
            {
                try
                {
                    // Closing a listener does not end a blocked Accept on every system.
                    if (listener.Poll(AcceptPollMicroseconds, SelectMode.SelectRead)) Admit(new RpcConnection(listener.Accept(), GreetingTimeoutMs));
                }
                catch (Exception error) when (RpcConnection.IsDisconnection(error))
                {
                    if (!isDisposed) Thread.Sleep(AcceptPollMicroseconds / 1000);
                }
            }
        }

        private void Admit(RpcConnection connection)
        {
            if (connections.Count >= MaxConnections)
            {
                connection.Close();
                return;
            }
            var thread = new Thread(() => Serve(connection)) { IsBackground = true, Name = "Playproof client" };
            connections[connection] = thread;
            thread.Start();
        }

        private void Serve(RpcConnection connection)
        {
            try
            {
                do Dispatch(connection, JsonReader.Read(connection.Receive(connection.IsTrusted ? MaxMessageBytes : MaxGreetingBytes)));
                while (connection.IsTrusted);
            }
            catch (FormatException error)
            {
                new RpcCall(connection, null, null).Fail(RpcError.Unreadable, error.Message);
            }
            catch (Exception error) when (RpcConnection.IsDisconnection(error))
            {
                // The client has gone, or the server is closing.
            }
            finally
            {
                connection.Close();
                connections.TryRemove(connection, out _);
            }
        }

        private void Dispatch(RpcConnection connection, object? message)
        {
            object? Member(string name) => MemberOf(message, name);
            var call = new RpcCall(connection, Member("id"), Member("params"));
            if (Member("jsonrpc") is not "2.0" || Member("method") is not string method)
            {
                call.Fail(RpcError.InvalidRequest, "This is not a JSON-RPC 2.0 request.");
            }
            else if (Member("id") == null)
            {
                // A notification gets no answer, and no method is meant for one.
            }
            else if (method == "hello" && IsToken(MemberOf(Member("params"), "token")))
            {
                connection.Trust();
                call.Reply(new object());
            }
            else if (!connection.IsTrusted) call.Fail(RpcError.Unauthorised, "The first request must be hello, with the token.");
            else if (handlers.TryGetValue(method, out var handler)) call.Handle(handler);
            else call.Fail(RpcError.UnknownMethod, $"There is no method {method}.");
        }

        private static object? MemberOf(object? json, string name) =>
            json is Dictionary<string, object?> members && members.TryGetValue(name, out var value) ? value : null;

        /// <summary>Takes as long for a near miss as for a wild guess.</summary>
        private bool IsToken(object? offered) =>
            offered is string text && text.Length == Token.Length && text.Zip(Token, (left, right) => left ^ right).Sum() == 0;
    }
}
