#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Playproof.Internal;

namespace Playproof.Core.Game
{
    /// <summary>The operations that run, and a ring of those that ended. It hears refusals and CMD:, OK: and ERR: logs.</summary>
    internal sealed class Operations
    {
        private const int MaxEnded = 64;
        private const int MaxRunning = 256;

        private readonly List<Operation> running = new();
        private readonly Queue<Operation> ended = new();
        private readonly ConcurrentQueue<Action> news = new();
        private readonly Regex sentinel = new(@"^(CMD|OK|ERR):\s*(\[?([^\s\]]*)\]?\s*(.*))", RegexOptions.Singleline);
        private readonly GameHost host;
        private readonly LogBook logs;
        private readonly int mainThread = Environment.CurrentManagedThreadId;
        private Operation? starting;

        public Operations(GameHost host, LogBook logs)
        {
            (this.host, this.logs) = (host, logs);
            logs.Heard += (type, message) =>
            {
                if (message.StartsWith("ERR", StringComparison.Ordinal) || message.StartsWith("OK:", StringComparison.Ordinal) || message.StartsWith("CMD:", StringComparison.Ordinal)) OnMainThread(() => Hear(LogBook.Clip(message)));
            };
            // Nothing says whose an async refusal is. Failing one command too many is the safe mistake.
            Registry.OnRefused = reason => OnMainThread(() => (starting == null ? running.ToList() : new List<Operation> { starting }).ForEach(each => each.Refuse(reason)));
            Registry.OnTracked = (id, task) => OnMainThread(() => Track(id, task));
        }

        public IReadOnlyList<Operation> Running => running;

        public IEnumerable<Operation> Recent => ended.Concat(running);

        public Operation? Find(string id) => Recent.LastOrDefault(each => each.Id == id);

        public void RequireRoom()
        {
            if (running.Count >= MaxRunning) throw new BridgeException(Outcome.Unavailable, $"{MaxRunning} operations are already running.");
        }

        public Operation Start(Operation operation, Func<object?> start)
        {
            logs.Note($"CMD:{operation.Id} {operation.Name}");
            running.Add(operation);
            RunAs(operation, start);
            Poll(isNewFrame: false);
            return operation;
        }

        /// <summary>For a tick, which may refuse as a command does, and is too frequent for the ring and the logs.</summary>
        public Answer RunUnlisted(Func<object?> call)
        {
            var operation = new Operation("", "tick");
            RunAs(operation, call);
            operation.AwaitsLog = false;
            operation.Poll(isNewFrame: false, HearNews);
            return operation.Ending!;
        }

        public void Poll(bool isNewFrame)
        {
            if (running.Count == 0 && news.IsEmpty) return;
            HearNews();
            foreach (var operation in running.ToArray())
            {
                operation.Poll(isNewFrame, HearNews);
                if (operation.Ending is not { } ending) continue;
                running.Remove(operation);
                if (ended.Count == MaxEnded) ended.Dequeue();
                ended.Enqueue(operation);
                logs.Note(ending.Outcome == Outcome.Ok ? $"OK:{operation.Id}" : $"ERR:{operation.Id} {ending.Reason}");
                // No call is left to fail with it.
                if (operation.IsUnattended && ending.StackTrace != null) logs.Add(LogType.Exception, $"{operation.Name}: {ending.Reason}", ending.StackTrace);
            }
        }

        private void RunAs(Operation operation, Func<object?> start)
        {
            starting = operation;
            operation.Begin(start, host);
            starting = null;
        }

        private void HearNews()
        {
            while (news.TryDequeue(out var hear)) hear();
        }

        private void OnMainThread(Action hear)
        {
            if (Environment.CurrentManagedThreadId == mainThread) hear();
            else if (news.Count < MaxRunning * 4) news.Enqueue(hear);
        }

        private void Track(string id, object task)
        {
            if (running.Count >= MaxRunning) return;
            var operation = new Operation(id, id) { IsTracked = true };
            operation.Begin(() => task, host);
            running.Add(operation);
        }

        private void Hear(string message)
        {
            // IngameDebugConsole's own word for a command that it could not parse.
            if (message.StartsWith("ERROR: ", StringComparison.Ordinal) && starting is { IsOfConsole: true }) starting.Refuse(message);
            if (sentinel.Match(message) is not { Success: true } match) return;
            var (word, text, id, rest) = (match.Groups[1].Value, match.Groups[2].Value, match.Groups[3].Value, match.Groups[4].Value);
            var named = running.FirstOrDefault(each => each.Id == id);
            if (word == "CMD" && starting is { AwaitsLog: false } && named == null) (starting.Id, starting.AwaitsLog) = (id, true);
            else if (word == "OK" && named != null) named.AwaitsLog = false;
            else if (word == "ERR") (named ?? starting)?.Refuse(named != null ? rest : text);
        }
    }
}
