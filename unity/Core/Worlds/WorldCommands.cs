#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.ExceptionServices;
using Playproof.Core.Game;
using Playproof.Testing;

namespace Playproof.Core.Worlds
{
    /// <summary>A world's session as commands and keys of the bridge.</summary>
    public sealed class WorldCommands
    {
        private readonly WorldSession session;
        private readonly ISimulator simulator;
        private readonly IWorldContent content;
        private string? bootFault;

        public WorldCommands(WorldSession session, ISimulator simulator, IWorldContent content) => (this.session, this.simulator, this.content) = (session, simulator, content);

        public void Expose()
        {
            Bridge.Command("vrchat.start", "Starts a session, and ends once its saved data is restored.", (Func<bool, IEnumerator>)Start);
            Bridge.Command("vrchat.end", "Ends the session. Its saved data stays.", session.End);
            Bridge.Command("vrchat.delete_saves", "Deletes the scene's saved data. No session may be running.", () => Refusing(session.DeleteSavedData));
            Bridge.Command("vrchat.join", "A remote player joins.", (string player) => Refusing(() => session.Join(player)));
            Bridge.Command("vrchat.leave", "A remote player leaves, and the master gets their objects.", (string player) => Refusing(() => session.Leave(player)));
            Bridge.Command("vrchat.set_owner", "Gives an object to a player.", (Action<string, string>)((target, player) => Refusing(() => session.SetOwner(Find(target), player))));
            Bridge.Command("vrchat.set_data", "Sets a key of the local player's PlayerData.", (Action<string, string>)((key, value) => Refusing(() => SetData(key, value))));
            Bridge.Command("vrchat.send", "Runs an Udon event on an object, such as _interact.", (Action<string, string>)((target, name) => Refusing(() => Send(target, name))));
            Bridge.Command("vrchat.get", "Gives an Udon variable of an object, as Value.", (Func<string, string, object?>)Get);
            Bridge.Predicate("game_ready", "A session runs, and its saved data is restored.", () => bootFault == null ? session.IsRunning : throw new BridgeException(Outcome.Invalid, bootFault));
            Bridge.State("vrchat.running", "A session runs, and its saved data is restored.", () => session.IsRunning);
            Bridge.State("vrchat.players", "Their ids and names, and who is local and master.", () => session.Players);
            Bridge.State("vrchat.master", "The master's name.", () => WhileRunning(() => session.Master.Name));
            Bridge.State("vrchat.local", "The local player's name.", () => WhileRunning(() => session.Local.Name));
            Bridge.State("vrchat.owners", "The name of each object's owner.", () => WhileRunning(Owners));
            Bridge.State("vrchat.data", "The local player's PlayerData.", () => WhileRunning(() => content.PlayerData));
        }

        /// <summary>For a game that Playproof has started, which is ready once this has ended. If it fails, so does the start.</summary>
        public IEnumerator Boot() => Routines.Catching(session.Adopt(), error => bootFault = error.Message);

        private static void Refusing(Action act)
        {
            try
            {
                act();
            }
            catch (PlayproofException refusal)
            {
                Bridge.Refuse(refusal.Message);
            }
        }

        private static IEnumerator Refusing(Func<IEnumerator> begin) => Routines.Catching(Routines.Deferred(begin), error => Refusing(ExceptionDispatchInfo.Capture(error).Throw));

        /// <summary>A whole number only if it reads back as it was written, so that 007 stays text.</summary>
        private static object ValueOf(string text) =>
            int.TryParse(text, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out var whole) && whole.ToString(CultureInfo.InvariantCulture) == text ? whole
            : !JsonReader.TryRead(text, out var value) ? text
            : value switch { double number when text.IndexOf('.') >= 0 => (float)number, bool or string => value, _ => text };

        private IEnumerator Start(bool master = true) => Refusing(() => session.Start(master));

        private T WhileRunning<T>(Func<T> read) => session.IsRunning ? read() : throw new BridgeException(Outcome.Unavailable, "No session is running.");

        private void SetData(string key, string text)
        {
            session.Running();
            content.SetPlayerData(key, ValueOf(text));
        }

        private void Send(string target, string name)
        {
            if (!content.SendEvent(Find(target), name)) throw new BridgeException(Outcome.Invalid, $"No active Udon behaviour on {target} takes the event {name}.");
        }

        /// <summary>In an object, since a command that returns false has refused.</summary>
        private object? Get(string target, string name) => WhileRunning(() => content.TryGetVariable(Find(target), name, out var value)
            ? new { Value = value }
            : throw new BridgeException(Outcome.Invalid, $"No Udon behaviour on {target} has the variable {name}."));

        private Dictionary<string, string> Owners() => Named().GroupBy(each => each.Name).ToDictionary(named => named.Key, named => session.OwnerOf(named.First().Target).Name);

        /// <summary>Each object by its name, or by its path where two have one name, with a number where two have one path.</summary>
        private IEnumerable<(string Name, string Path, object Target)> Named() =>
            simulator.Objects.GroupBy(each => each.Path.Substring(each.Path.LastIndexOf('/') + 1)).SelectMany(alike =>
                alike.GroupBy(each => alike.Skip(1).Any() ? each.Path : alike.Key).SelectMany(twins =>
                    twins.Select((each, index) => (twins.Skip(1).Any() ? $"{twins.Key}#{index + 1}" : twins.Key, each.Path, each.Target))));

        /// <param name="target">As `vrchat.owners` names it, or the end of its path.</param>
        private object Find(string target)
        {
            session.Running();
            var all = Named().ToList();
            var found = all.FindAll(each => each.Name == target);
            if (found.Count == 0) found = all.FindAll(each => ("/" + each.Path).EndsWith("/" + target, StringComparison.Ordinal));
            if (found.Count == 1) return found[0].Target;
            throw new BridgeException(Outcome.Invalid, found.Count == 0 ? $"No object in the loaded scenes is named {target}." : $"Several objects match. Give one of: {string.Join(", ", found.Take(10).Select(each => each.Name))}");
        }
    }
}
