#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Playproof.Core.Testing;
using Playproof.Testing;

namespace Playproof.Core.Worlds
{
    /// <summary>The order in which a visit to a world starts, is restored and ends, and in which its players come and go.</summary>
    public sealed class WorldSession
    {
        public const string LocalName = "Local";
        public const string HostName = "Host";

        private readonly ISimulator simulator;
        private readonly Func<IEnumerator> reloadScene;
        private readonly Stack<Action> undo = new();
        private bool hasRun;

        public WorldSession(ISimulator simulator, Func<IEnumerator> reloadScene) => (this.simulator, this.reloadScene) = (simulator, reloadScene);

        /// <summary>For a start or a join, in real time.</summary>
        public TimeSpan Limit { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>It has started, and the saved data is restored.</summary>
        public bool IsRunning { get; private set; }

        public IReadOnlyList<Player> Players => IsRunning ? simulator.Players : Array.Empty<Player>();
        public Player Master => Running().Players.First(player => player.IsMaster);
        public Player Local => Running().Players.First(player => player.IsLocal);

        /// <summary>Ends only once the saved data is restored, since a change before that is never saved.</summary>
        public IEnumerator Start(bool localIsMaster = true) => Routines.Flat(Begin(localIsMaster));

        /// <summary>The same for a ClientSim that may have started by itself, as on entering Play Mode in a world's scene.</summary>
        public IEnumerator Adopt()
        {
            if (!simulator.IsRunning) return Start();
            hasRun = true;
            ShutDownAtEnd();
            return Routines.Flat(Restore(checksSettings: true));
        }

        /// <summary>Leaves nothing running. It needs no frame, and is safe with nothing started.</summary>
        public void End()
        {
            IsRunning = false;
            if (undo.Count == 0) return;
            try
            {
                undo.Pop()();
            }
            finally
            {
                End();
            }
        }

        public IEnumerator Join(string name)
        {
            if (string.IsNullOrWhiteSpace(name)) throw new PlayproofException("A player needs a name.");
            if (Running().Players.Any(player => player.Name == name)) throw new PlayproofException($"{name} is already here.");
            simulator.Spawn(name);
            var id = Find(name).Id;
            return Deadline.Within(Limit, $"Restoring the saved data of {name}", Routines.Until(() => simulator.IsRestored(id)));
        }

        public void Leave(string name)
        {
            var leaver = Find(name);
            if (leaver.IsLocal) throw new PlayproofException("The local player leaves by ending the session.");
            // First, while the player's objects and id still exist.
            StopWriters(writer => writer.PlayerId == leaver.Id);
            simulator.Remove(leaver.Id);
            // ClientSim passes on only those that were registered with it.
            foreach (var (_, target) in simulator.Objects.Where(each => simulator.OwnerIdOf(each.Target) == leaver.Id).ToList()) simulator.SetOwner(target, Master.Id);
        }

        public Player Find(string name) => Running().Players.FirstOrDefault(player => player.Name == name)
            ?? throw new PlayproofException($"No player is named {name}. Here are: {string.Join(", ", Players.Select(player => player.Name))}.");

        /// <summary>ClientSim gives each new object to player 1, even after that one has left. In VRChat it is the master's.</summary>
        public Player OwnerOf(object target) => Running().OwnerIdOf(target) is { } id && Players.FirstOrDefault(player => player.Id == id) is { } owner ? owner : Master;

        public void SetOwner(object target, string name)
        {
            var owner = Find(name);
            // From its present owner, so that the change is one and its scripts hear of it.
            if (simulator.OwnerIdOf(target) == null) simulator.Track(target, Master.Id);
            simulator.SetOwner(target, owner.Id);
        }

        /// <summary>That of the active scene. Nothing else ever deletes any.</summary>
        public void DeleteSavedData()
        {
            if (simulator.IsRunning) throw new PlayproofException("End the session first. A running one would write its saved data again.");
            foreach (var path in SaveFiles.Of(simulator.Storage, simulator.SceneName)) File.Delete(path);
        }

        internal ISimulator Running() => IsRunning ? simulator : throw new PlayproofException("No session is running. Start one, and wait for it.");

        private IEnumerator Begin(bool localIsMaster)
        {
            if (simulator.IsRunning) throw new PlayproofException("A session is already running. End it first.");
            // A variable that outlived the visit would pass for saved data.
            if (hasRun) yield return reloadScene();
            // The last session's players are destroyed only as a frame ends.
            yield return null;
            // Those that another tool's session has left behind.
            foreach (var writer in simulator.Writers) writer.Destroy();
            Preflight.Require(simulator);
            hasRun = true;
            undo.Push(simulator.RememberTime());
            if (!simulator.HasDescriptor) undo.Push(simulator.AddDescriptor());
            ShutDownAtEnd();
            try
            {
                simulator.Start(localIsMaster);
                yield return Restore(checksSettings: false);
            }
            finally
            {
                if (!IsRunning) End();
            }
        }

        private IEnumerator Restore(bool checksSettings)
        {
            if (checksSettings) Preflight.Require(simulator);
            if (!simulator.IsRunning) throw new PlayproofException("ClientSim did not start. The Console says why.");
            yield return Deadline.Within(Limit, "The start of ClientSim", Routines.Until(() => simulator.IsReady));
            // Without persistence nothing is restored, and nothing else tells that the players have joined.
            yield return null;
            yield return null;
            yield return Deadline.Within(Limit, "Restoring the saved data", Routines.Until(() => simulator.Players.All(player => simulator.IsRestored(player.Id))));
            simulator.CloseMenu();
            IsRunning = true;
        }

        private void ShutDownAtEnd()
        {
            undo.Push(simulator.ShutDown);
            undo.Push(() => StopWriters(_ => true));
        }

        private void StopWriters(Func<ISaveWriter, bool> isMeant)
        {
            var writers = simulator.Writers.Where(isMeant).ToList();
            var files = new List<(string, string)>();
            try
            {
                // One that has not read its file holds nothing, and would empty it.
                files.AddRange(writers.Where(writer => simulator.IsRestored(writer.PlayerId)).Select(writer => writer.Flush()));
            }
            finally
            {
                foreach (var writer in writers) writer.Destroy();
                SaveFiles.WriteLast(files);
            }
        }
    }
}
