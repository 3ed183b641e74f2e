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
            Bridge.State("vrchat.running", "A session runs, and its saved data is restored.", () => session.IsRunning);
            Bridge.State("vrchat.players", "Their ids and names, and who is local and master.", () => session.Players);
            Bridge.State("vrchat.master", "The master's name.", () => WhileRunning(() => session.Master.Name));
            Bridge.State("vrchat.local", "The local player's name.", () => WhileRunning(() => session.Local.Name));
            Bridge.State("vrchat.owners", "The owner of each object that has its own. Any other is the master's.", () => WhileRunning(Owners));
            Bridge.State("vrchat.data", "The local player's PlayerData.", () => WhileRunning(() => content.PlayerData));
        }

        /// <summary>For a game that Playproof has started, which is ready once this has ended. If it fails, so does the start.</summary>
        public IEnumerator Boot()
        {
            string? fault = null;
            Bridge.Predicate("game_ready", "A session runs, and its saved data is restored.", () => session.IsRunning || (fault == null ? false : throw new BridgeException(Outcome.Invalid, fault)));
            return Routines.Catching(session.Adopt(), error => fault = error.Message);
        }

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

        private static object ValueOf(string text) =>
            int.TryParse(text, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out var whole) ? whole
            : !JsonReader.TryRead(text, out var value) ? text
            : value switch { double number => (float)number, bool or string => value, _ => text };

        private IEnumerator Start(bool master = true) => Refusing(() => session.Start(master));

        private T WhileRunning<T>(Func<T> read) => session.IsRunning ? read() : throw new BridgeException(Outcome.Unavailable, "No session is running.");

        private void SetData(string key, string text)
        {
            session.Running();
            content.SetPlayerData(key, ValueOf(text));
        }

        private void Send(string target, string name)
        {
            if (!content.SendEvent(Find(target), name)) throw new BridgeException(Outcome.Invalid, $"No running Udon behaviour on {target} has the event {name}.");
        }

        /// <summary>In an object, since a command that returns false has refused.</summary>
        private object? Get(string target, string name) => WhileRunning(() => content.TryGetVariable(Find(target), name, out var value)
            ? new { Value = value }
            : throw new BridgeException(Outcome.Invalid, $"No Udon behaviour on {target} has the variable {name}."));

        /// <summary>By name, or by path where two have one name.</summary>
        private Dictionary<string, string> Owners()
        {
            var owned = simulator.Objects.Where(each => simulator.OwnerIdOf(each.Target) != null).ToList();
            var owners = new Dictionary<string, string>();
            foreach (var alike in owned.GroupBy(each => each.Path.Split('/').Last()))
            {
                foreach (var twins in alike.GroupBy(each => alike.Count() == 1 ? alike.Key : each.Path))
                {
                    foreach (var (each, index) in twins.Select((each, index) => (each, index))) owners[twins.Count() == 1 ? twins.Key : $"{twins.Key}#{index + 1}"] = session.OwnerOf(each.Target).Name;
                }
            }
            return owners;
        }

        /// <param name="target">An object's name, or the end of its path.</param>
        private object Find(string target)
        {
            var found = session.Running().Objects.Where(each => ("/" + each.Path).EndsWith("/" + target, StringComparison.Ordinal)).Take(10).ToList();
            var whole = found.Where(each => each.Path == target).ToList();
            if ((whole.Count > 0 ? whole : found) is { Count: 1 } one) return one[0].Target;
            throw new BridgeException(Outcome.Invalid, found.Count == 0 ? $"No object in the loaded scenes is named {target}." : $"Several objects match. Give one's path: {string.Join(", ", found.Select(each => each.Path))}");
        }
    }
}
