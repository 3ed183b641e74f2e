#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Net.Sockets;
using System.Text;

namespace Playproof.Core
{
    /// <summary>One client's socket. Each message follows a Content-Length header, as in the Language Server Protocol.</summary>
    public sealed class RpcConnection
    {
        private const string LengthHeader = "Content-Length: ";
        private const int MaxHeaderBytes = 64;
        private const int SendTimeoutMs = 5000;

        private readonly Socket socket;
        private readonly Stream input;
        private readonly object sending = new();
        private volatile bool isOpen = true;
        private volatile bool isTrusted;

        internal RpcConnection(Socket socket, int greetingTimeoutMs)
        {
            this.socket = socket;
            socket.NoDelay = true;
            socket.SendTimeout = SendTimeoutMs;
            socket.ReceiveTimeout = greetingTimeoutMs;
            input = new BufferedStream(new NetworkStream(socket));
        }

        public bool IsOpen => isOpen;

        /// <summary>It has shown the token.</summary>
        public bool IsTrusted => isTrusted;

        internal static bool IsDisconnection(Exception error) => error is IOException or SocketException or ObjectDisposedException;

        internal void Trust()
        {
            socket.ReceiveTimeout = 0;
            isTrusted = true;
        }

        internal string Receive(int maxBytes)
        {
            var length = ReceiveLength();
            if (length > maxBytes) throw new FormatException($"The message is larger than the limit of {maxBytes} bytes.");
            var body = new byte[length];
            for (int filled = 0, count; filled < length; filled += count)
            {
                count = input.Read(body, filled, length - filled);
                if (count == 0) throw new EndOfStreamException();
            }
            return Encoding.UTF8.GetString(body);
        }

        internal void Send(object? id, string part, object value)
        {
            var json = JsonWriter.Write(new Dictionary<string, object?> { ["jsonrpc"] = "2.0", ["id"] = id, [part] = value });
            var length = Encoding.UTF8.GetByteCount(json).ToString(CultureInfo.InvariantCulture);
            try
            {
                lock (sending) socket.Send(Encoding.UTF8.GetBytes($"{LengthHeader}{length}\r\n\r\n{json}"));
            }
            catch (Exception error) when (IsDisconnection(error))
            {
                Close();
            }
        }

        internal void Close()
        {
            isOpen = false;
            try
            {
                // A child process may have inherited the socket, and then closing it alone tells the client nothing.
                socket.Shutdown(SocketShutdown.Both);
            }
            catch (Exception error) when (IsDisconnection(error))
            {
                // The client was first.
            }
            socket.Close();
        }

        private int ReceiveLength()
        {
            var header = "";
            while (header.Length < MaxHeaderBytes && !header.EndsWith("\r\n\r\n", StringComparison.Ordinal))
            {
                var next = input.ReadByte();
                header += next >= 0 ? (char)next : throw new EndOfStreamException();
            }
            var digits = header.StartsWith(LengthHeader, StringComparison.OrdinalIgnoreCase) ? header.Substring(LengthHeader.Length).TrimEnd() : "";
            return int.TryParse(digits, NumberStyles.None, CultureInfo.InvariantCulture, out var length)
                ? length
                : throw new FormatException("A message must follow one Content-Length header.");
        }
    }
}
