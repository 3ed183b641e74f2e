#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Playproof.Core.Editing
{
    /// <summary>The console logs of the running test, capped as they arrive from any thread.</summary>
    public sealed class ConsoleCapture
    {
        private const string SessionKey = "Playproof.Logs";
        private const int MaxLogs = 200;
        private const int MaxCharacters = 65_536;
        private const int MaxText = 16_384;

        private readonly ITextStore session;
        private readonly object gate = new();
        private Captured? captured;

        internal ConsoleCapture(ITextStore session)
        {
            this.session = session;
            captured = session[SessionKey] is { } text ? JsonBinder.Parse<Captured>(text) : null;
            session[SessionKey] = null;
        }

        public void OnLog(string type, string? message, string? stackTrace)
        {
            lock (gate)
            {
                if (captured == null) return;
                if (captured.Logs.Count >= MaxLogs || captured.Characters >= MaxCharacters)
                {
                    captured.LeftOut++;
                    return;
                }
                var log = NewLog(type, message, stackTrace);
                captured.Characters += log.Message.Length + (log.StackTrace?.Length ?? 0);
                captured.Logs = captured.Logs.Append(log).ToArray();
            }
        }

        internal static string? Shorten(string? text) =>
            string.IsNullOrEmpty(text) ? null
            : text!.Length <= MaxText ? text
            : text.Substring(0, char.IsHighSurrogate(text[MaxText - 1]) ? MaxText - 1 : MaxText) + "\u2026 (cut short)";

        /// <summary>A test that is announced again after a reload keeps its logs.</summary>
        internal void Begin(string test)
        {
            lock (gate) captured = captured?.Test == test ? captured : new Captured { Test = test };
        }

        internal IReadOnlyList<Log>? Take(string test)
        {
            lock (gate)
            {
                if (captured?.Test != test) return null;
                var (logs, leftOut) = (captured.Logs, captured.LeftOut);
                captured = null;
                return leftOut == 0 ? logs : logs.Append(NewLog("Log", $"\u2026 ({leftOut} more logs)", null)).ToArray();
            }
        }

        internal void Discard()
        {
            lock (gate) captured = null;
        }

        internal void Suspend()
        {
            lock (gate) session[SessionKey] = captured == null ? null : JsonWriter.Write(captured);
        }

        private static Log NewLog(string type, string? message, string? stackTrace) => new()
        {
            Type = type,
            Message = Shorten(message) ?? "",
            StackTrace = Shorten(stackTrace),
            Timestamp = DateTime.UtcNow.ToString("O", CultureInfo.InvariantCulture),
        };

        private sealed class Captured
        {
            public string Test = "";
            public IReadOnlyList<Log> Logs = Array.Empty<Log>();
            public int Characters;
            public int LeftOut;
        }
    }
}
