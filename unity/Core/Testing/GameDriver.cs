#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Playproof.Core;
using Playproof.Core.Game;
using Playproof.Core.Testing;

namespace Playproof.Testing
{
    /// <summary>The commands, keys and predicates that the game exposes, for a test. Every time-out is in real time.</summary>
    public sealed class GameDriver
    {
        private const int DefaultTimeoutMs = 30_000;
        private const int NamesShown = 30;

        private readonly TestBridge bridge;
        private readonly List<GameCall> calls = new();

        internal GameDriver(TestBridge bridge) => this.bridge = bridge;

        /// <summary>The visible texts.</summary>
        public IReadOnlyList<string> Texts => State<IEnumerable<Shown>>("screen").Select(each => each.Text).Where(text => text != "").ToArray();

        /// <summary>A wait that nobody yields would pass whatever the game did.</summary>
        internal IEnumerable<string> Faults => calls.Where(call => !call.HasBegun).Select(call => $"\"{call}\" never ran. Put yield return before it.");

        /// <param name="until">A predicate that is armed before the command runs, and waited for after it.</param>
        public GameCall Cmd(string line, string? until = null, int timeoutMs = DefaultTimeoutMs) =>
            Call($"cmd {line}", call => Command(line, until, timeoutMs, answer => call.Value = Require(call, answer, until).Value?.Root));

        /// <summary>Passes only if the game refuses that command. An exception is no refusal.</summary>
        public GameCall Refuses(string line, int timeoutMs = DefaultTimeoutMs) => Call($"refuses {line}", call => Command(line, null, timeoutMs, answer =>
        {
            if (answer is { Outcome: Outcome.Failed, StackTrace: null }) call.Reason = answer.Reason;
            else throw answer.Outcome == Outcome.Ok ? new PlayproofException($"{call}: The game carried it out.") : Failure(call.ToString(), answer, null);
        }));

        public GameCall Wait(string predicate, int timeoutMs = DefaultTimeoutMs) => Call($"wait {predicate}", call =>
            bridge.Ask(Methods.Wait, new WaitParams { Until = CallText.PredicateOf(predicate), TimeoutMs = timeoutMs }, answer => Require(call, answer, predicate)));

        /// <summary>Waits until a visible text contains that one.</summary>
        public GameCall WaitForText(string text, int timeoutMs = DefaultTimeoutMs) => Call($"wait for the text {text}", call => Watch(call, text, timeoutMs));

        /// <summary>Pauses the game and advances it. It stays paused until <see cref="Resume"/> or the end of the test.</summary>
        public GameCall Step(int ticks = 1, int timeoutMs = DefaultTimeoutMs) =>
            ticks >= 0 ? Step($"step {ticks}", ticks, null, timeoutMs) : throw new ArgumentOutOfRangeException(nameof(ticks));

        public GameCall StepUntil(string predicate, int timeoutMs = DefaultTimeoutMs) => Step($"step until {predicate}", int.MaxValue, predicate, timeoutMs);

        public void Resume() => Require("resume", bridge.Ask(Methods.Resume, new Nothing()), null);

        /// <param name="target">An element's name, the end of its path, or its text.</param>
        public GameCall Click(string target) => Call($"click {target}", call => Press(call, target));

        /// <summary>The live value of a key, or of a path beneath one. It is not a copy.</summary>
        public T State<T>(string key)
        {
            var value = Require($"state {key}", bridge.Ask(Methods.State, new StateParams { Key = key }), null).Value!.Root;
            if (value is T || (value == null && default(T) == null)) return (T)value!;
            throw new PlayproofException($"state {key}: It is {value?.GetType().Name ?? "null"}, not {typeof(T).Name}.");
        }

        /// <summary>Whether it holds now. It throws for a key that has no value, as after a misspelling.</summary>
        public bool Holds(string predicate)
        {
            var answer = bridge.Ask(Methods.Wait, new WaitParams { Until = CallText.PredicateOf(predicate) });
            return answer is not { Outcome: Outcome.Timeout, Reason: null } && Require($"holds {predicate}", answer, predicate).Outcome == Outcome.Ok;
        }

        /// <summary>Makes a coroutine one that fails the test unless it is yielded.</summary>
        internal GameCall Guard(string text, Func<IEnumerator> make) => Call(text, _ => Routines.Deferred(make));

        private GameCall Call(string text, Func<GameCall, IEnumerator> run)
        {
            var call = new GameCall(text, run);
            calls.Add(call);
            return call;
        }

        private IEnumerator Command(string line, string? until, int timeoutMs, Action<Answer> onAnswer)
        {
            var words = CallText.WordsOf(line);
            var id = calls.Count.ToString(CultureInfo.InvariantCulture);
            var request = new CommandParams { Id = id, Line = line, Name = words[0], Arguments = words.Skip(1).ToArray(), TimeoutMs = timeoutMs, Waits = true };
            request.Until = until == null ? null : CallText.PredicateOf(until);
            return bridge.Ask(Methods.Command, request, onAnswer);
        }

        private GameCall Step(string text, int ticks, string? until, int timeoutMs) => Call(text, call => bridge.Ask(
            Methods.Step,
            new StepParams { Ticks = ticks, Until = until == null ? null : CallText.PredicateOf(until), TimeoutMs = timeoutMs },
            answer => call.Ticks = Require(call, answer, until).Ticks ?? 0));

        private IEnumerator Press(GameCall call, string target)
        {
            // The screen shows the last call only after its next layout.
            yield return null;
            Require(call, bridge.Ask(Methods.Click, new ClickParams { Target = target }), null);
            yield return null;
        }

        private IEnumerator Watch(GameCall call, string text, int timeoutMs)
        {
            for (var clock = Stopwatch.StartNew(); ;)
            {
                yield return null;
                var texts = Texts;
                if (texts.Any(each => each.Contains(text))) yield break;
                if (clock.ElapsedMilliseconds >= timeoutMs) throw new PlayproofException($"{call}: After {timeoutMs} ms the screen shows {(texts.Count == 0 ? "no text" : Some(texts.Select(each => $"\"{each}\"")))}.");
            }
        }

        private Answer Require(object call, Answer answer, string? until) => answer.Outcome == Outcome.Ok ? answer : throw Failure(call.ToString()!, answer, until);

        private PlayproofException Failure(string call, Answer answer, string? until)
        {
            var ofPredicate = answer.OfPredicate == true;
            var known = bridge.Description;
            var names = ofPredicate && CallText.PredicateOf(until!).Relation == null ? known.Predicates : ofPredicate || call.StartsWith("state ", StringComparison.Ordinal) ? known.Keys : known.Commands;
            var reason = answer.Outcome switch
            {
                Outcome.Unknown => $"{answer.Reason} There are: {Some(names.Select(each => each.Name))}.",
                Outcome.Timeout when ofPredicate => $"{until} did not come true while {answer.Frames} frames passed. {answer.Reason ?? $"Last value: {JsonWriter.Write(answer.Seen)}."}",
                Outcome.Timeout => $"It had not ended when {answer.Frames} frames had passed.",
                _ => answer.Reason,
            };
            return new PlayproofException($"{call}: {reason}\n{answer.StackTrace}".TrimEnd());
        }

        private static string Some(IEnumerable<string> names) => string.Join(", ", names.Take(NamesShown));
    }
}
