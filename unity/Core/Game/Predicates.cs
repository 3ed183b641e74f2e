#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Playproof.Internal;

namespace Playproof.Core.Game
{
    /// <summary>Arms predicates: the game's own, comparisons and those that are built in.</summary>
    internal sealed class Predicates
    {
        public const string GameReady = "game_ready";
        private const int RegexTimeoutMs = 250;

        private readonly Catalogue catalogue;
        private readonly StateReader state;
        private readonly LogBook logs;
        private readonly Operations operations;
        private readonly GameHost host;
        private readonly Dictionary<string, (string Argument, string Description, Func<string?, bool, Watch> Arm)> builtIn;

        public Predicates(Catalogue catalogue, StateReader state, LogBook logs, Operations operations, Services services, GameHost host)
        {
            (this.catalogue, this.state, this.logs, this.operations, this.host) = (catalogue, state, logs, operations, host);
            builtIn = new()
            {
                ["playmode"] = ("", "The game is running.", (_, _) => new Watch(_ => true)),
                [GameReady] = ("", "The game has started, and no async operation is running.", (_, _) => new Watch(watch => IsIdle(watch) && host.HasStarted)),
                ["scene_loaded"] = (":<name>", "That scene is loaded.", (name, isFresh) => SceneLoaded(name!, isFresh)),
                ["save_finished"] = (":[baseline]", "save_count is above the baseline, by default its present value.", (baseline, _) => SaveFinished(baseline)),
                ["services_ready"] = (":<scope>", "Every service of that scope is found.", (scope, _) => new Watch(watch =>
                {
                    watch.Seen = JsonWriter.Write(services.Overview.ToDictionary(each => each.Key, each => (object?)each.Value));
                    return services.AreReady(scope!);
                })),
                ["async_done"] = (":<id>", "That command or tracked task has ended well.", (id, isFresh) => AsyncDone(id!, isFresh)),
                ["log_match"] = (":<regex>", "The game logs a match from now on.", (pattern, _) => LogMatch(pattern!)),
            };
        }

        public event Action<string>? SceneWasLoaded;

        public IEnumerable<Entry> Entries => catalogue.All(Exposure.Predicate).Select(member => member.AsPredicate()).Concat(
            builtIn.Where(each => catalogue.Own(Exposure.Predicate, each.Key) == null)
                .Select(each => new Entry { Name = each.Key, Signature = each.Key + each.Value.Argument, Description = each.Value.Description }));

        public void OnSceneLoaded(string name) => SceneWasLoaded?.Invoke(name);

        /// <param name="isFresh">It is armed before its cause, so an earlier load or operation does not count.</param>
        public Watch Arm(Predicate predicate, bool isFresh)
        {
            if (predicate.Relation != null)
            {
                var read = state.Open(predicate.Name);
                return new Watch(watch => Comparison.Holds(watch.Seen = read(), predicate));
            }
            if (catalogue.Own(Exposure.Predicate, predicate.Name) is { } own)
            {
                var arguments = own.Bind(predicate.Argument is { } text ? new[] { text } : Array.Empty<string>());
                return new Watch(watch => (watch.Seen = catalogue.Own(Exposure.Predicate, predicate.Name)!.Invoke(arguments)) is true);
            }
            if (!builtIn.TryGetValue(predicate.Name, out var entry)) throw new BridgeException(Outcome.Unknown, $"There is no predicate \"{predicate.Name}\".");
            var isMisused = predicate.Argument == null ? entry.Argument.EndsWith(">", StringComparison.Ordinal) : entry.Argument.Length == 0;
            return isMisused ? throw new BridgeException(Outcome.Invalid, $"Write it as {predicate.Name}{entry.Argument}.") : entry.Arm(predicate.Argument, isFresh);
        }

        private bool IsIdle(Watch watch) => (watch.Seen = operations.Running.Count > 0 ? $"{operations.Running[0].Name} is running" : null) == null;

        private Watch SceneLoaded(string name, bool isFresh)
        {
            var hasLoaded = false;
            void Hear(string scene) => hasLoaded |= scene == name;
            SceneWasLoaded += Hear;
            return new Watch(watch =>
            {
                watch.Seen = string.Join(", ", host.LoadedScenes);
                return hasLoaded || (!isFresh && host.LoadedScenes.Contains(name));
            })
            { OnDisarmed = () => SceneWasLoaded -= Hear };
        }

        private Watch SaveFinished(string? text)
        {
            var read = state.Open("save_count");
            var baseline = text == null ? Convert.ToDouble(read(), CultureInfo.InvariantCulture)
                : int.TryParse(text, NumberStyles.None, CultureInfo.InvariantCulture, out var given) ? given
                : throw new BridgeException(Outcome.Invalid, $"The baseline \"{text}\" is no whole number.");
            return new Watch(watch => Convert.ToDouble(watch.Seen = read(), CultureInfo.InvariantCulture) > baseline);
        }

        private Watch AsyncDone(string id, bool isFresh)
        {
            var earlier = isFresh && operations.Find(id) is { Ending: not null } ended ? ended : null;
            Operation? operation = null;
            return new Watch(watch =>
            {
                operation ??= operations.Find(id) is { } found && found != earlier ? found : null;
                watch.Seen = operation?.Status ?? "not started";
                if (operation?.Ending is { } ending) watch.Ending = new Answer { Outcome = ending.Outcome, Reason = ending.Reason, StackTrace = ending.StackTrace };
                return false;
            });
        }

        private Watch LogMatch(string pattern)
        {
            Regex regex;
            try
            {
                regex = new Regex(pattern, RegexOptions.CultureInvariant, TimeSpan.FromMilliseconds(RegexTimeoutMs));
            }
            catch (ArgumentException error)
            {
                throw new BridgeException(Outcome.Invalid, error.Message);
            }
            var (last, hasMatched, isTooSlow) = ((string?)null, false, false);
            void Hear(string type, string message)
            {
                if (hasMatched || isTooSlow) return;
                last = message;
                try
                {
                    hasMatched = regex.IsMatch(message);
                }
                catch (RegexMatchTimeoutException)
                {
                    isTooSlow = true;
                }
            }
            logs.Heard += Hear;
            return new Watch(watch =>
            {
                var isDone = hasMatched;
                watch.Seen = last;
                return isTooSlow ? throw new BridgeException(Outcome.Invalid, $"The pattern took over {RegexTimeoutMs} ms on one log.") : isDone;
            })
            { OnDisarmed = () => logs.Heard -= Hear };
        }
    }
}
