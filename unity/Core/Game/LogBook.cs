#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Playproof.Core.Game
{
    /// <summary>The latest logs, from any thread. Errors go to a file too, where neither a flood nor a crash loses them.</summary>
    internal sealed class LogBook
    {
        private const int Capacity = 2000;
        private const int MaxText = 4096;
        private const int MaxErrors = 1000;

        private readonly Queue<Log> ring = new();
        private readonly string? errorFile;
        private readonly Func<double> frame;
        private double total;
        private int errors;

        public LogBook(string? errorFile, Func<double> frame) => (this.errorFile, this.frame) = (errorFile, frame);

        /// <summary>The game's own logs, whole, on the thread that wrote them and one at a time.</summary>
        public event Action<string, string>? Heard;

        public static string Clip(string text) => text.Length <= MaxText ? text : text.Substring(0, MaxText) + "\u2026";

        public void Add(string type, string message, string? stackTrace)
        {
            lock (ring)
            {
                var log = Keep(type, message, stackTrace);
                if (type is not (LogType.Log or LogType.Warning) && errors <= MaxErrors) WriteError(log);
                Heard?.Invoke(type, message);
            }
        }

        /// <summary>A line of the bridge's own, which no predicate may take for the game's.</summary>
        public void Note(string message)
        {
            lock (ring) Keep(LogType.Log, message, null);
        }

        public Logs Read(LogsParams request)
        {
            lock (ring)
            {
                var wanted = ring.Where(log => log.Index > request.After && request.Types.Contains(log.Type)).ToList();
                return new Logs { Entries = wanted.Skip(wanted.Count - request.Limit).ToArray(), Total = total };
            }
        }

        private Log Keep(string type, string message, string? stackTrace)
        {
            if (ring.Count == Capacity) ring.Dequeue();
            var log = new Log { Index = ++total, Type = type, Message = Clip(message), StackTrace = string.IsNullOrEmpty(stackTrace) ? null : Clip(stackTrace!), Frame = frame() };
            ring.Enqueue(log);
            return log;
        }

        private void WriteError(Log log)
        {
            if (errorFile == null) return;
            // An entry with no index says that there were more.
            var entry = errors++ < MaxErrors ? log : new Log { Type = LogType.Error, Message = $"More than {MaxErrors} errors were logged.", Frame = log.Frame };
            try
            {
                File.AppendAllText(errorFile, JsonWriter.Write(entry) + "\n");
            }
            catch (DirectoryNotFoundException)
            {
                // The session is over, and its folder is gone.
            }
        }
    }
}
