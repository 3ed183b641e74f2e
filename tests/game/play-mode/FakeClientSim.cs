#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Playproof.Core;
using Playproof.Core.Worlds;

namespace PlayMode
{
    /// <summary>ClientSim's order of events and its faults, as read in its source. The world has a Ball, and a Counter whose script saves.</summary>
    public sealed class FakeClientSim : ISimulator, IWorldContent
    {
        public readonly List<string> Events = new();
        public readonly HashSet<Setting> Wrong = new();
        public Thing Ball, Counter, Synced;
        public int FrameRate = 60;
        public bool NeverRestores, IsMenuOpen;

        private readonly List<Player> players = new();
        private readonly List<Writer> writers = new();
        private readonly List<Thing> registered = new();
        private int frames, lastId;

        public FakeClientSim(string storage)
        {
            Storage = storage;
            LoadScene();
        }

        public bool IsRunning { get; private set; }
        public bool IsReady => IsRunning && frames >= 2;
        public bool HasDescriptor { get; set; } = true;
        public string SceneName { get; set; } = "Farm (1)";
        public string Storage { get; }
        public IReadOnlyList<Player> Players => players.ToArray();
        public IReadOnlyList<ISaveWriter> Writers => writers.ToArray();
        public IEnumerable<(string Path, object Target)> Objects => new (string, object)[] { ("Toys/Ball", Ball), ("Counter", Counter), ("Toys/Synced", Synced), ("A/Twin", new Thing()), ("B/Twin", new Thing()) };
        public IReadOnlyDictionary<string, object> PlayerData => Own.Data;

        /// <summary>What the local player's PlayerObjects hold.</summary>
        public string Keepsake { get => Own.Keepsake; set => Own.Keepsake = value; }

        private Writer Own => writers.Last(writer => writer.Player.IsLocal && players.Contains(writer.Player));

        public string FileOf(string kind, int id) => Path.Combine(Directory.CreateDirectory(Path.Combine(Storage, kind)).FullName, $"{kind.TrimEnd('s')}_{id}_{SceneName}.json");

        public void LoadScene() => (Ball, Counter, Synced) = (new Thing(), new Thing(), new Thing());

        public void Frame()
        {
            frames++;
            foreach (var writer in writers.ToArray()) writer.Frame();
        }

        public bool IsRight(Setting setting) => !Wrong.Contains(setting);

        public Action AddDescriptor()
        {
            HasDescriptor = true;
            return () => HasDescriptor = false;
        }

        public Action RememberTime()
        {
            var rate = FrameRate;
            return () => FrameRate = rate;
        }

        public void Start(bool localIsMaster)
        {
            if (!HasDescriptor) return;
            if (Wrong.Count > 0) Events.Add("error: No graphic device is available to show the window.");
            (IsRunning, IsMenuOpen, frames, lastId, FrameRate) = (true, true, 0, 0, 90);
            if (!localIsMaster) Spawn(WorldSession.HostName);
            Add(WorldSession.LocalName, isLocal: true);
            Track(Synced, 1);
        }

        public void CloseMenu() => IsMenuOpen = false;

        public void ShutDown()
        {
            IsRunning = false;
            players.Clear();
            registered.Clear();
        }

        public bool IsRestored(int playerId) => writers.Any(writer => writer.PlayerId == playerId && writer.IsRestored);
        public void Spawn(string name) => Add(name, isLocal: false);

        public void Remove(int playerId)
        {
            var leaver = players.Single(player => player.Id == playerId);
            var master = players.First(player => player != leaver);
            master.IsMaster = true;
            foreach (var thing in registered.Where(each => each.OwnerId == playerId)) SetOwner(thing, master.Id);
            Events.Add($"{leaver.Name} left");
            players.Remove(leaver);
        }

        public int? OwnerIdOf(object target) => ((Thing)target).OwnerId;

        public void Track(object target, int ownerId)
        {
            ((Thing)target).OwnerId = ownerId;
            registered.Add((Thing)target);
        }

        public void SetOwner(object target, int playerId)
        {
            if (OwnerIdOf(target) is not { } id || id == playerId) return;
            ((Thing)target).OwnerId = playerId;
            Events.Add($"{Objects.First(each => each.Target == target).Path} passed to {playerId}");
        }

        public void SetPlayerData(string key, object value) => (Own.Data[key], Own.HasChanged) = (value is float number ? (double)number : value, true);

        public bool SendEvent(object target, string name)
        {
            if (target != Counter || name != "_interact") return false;
            SetPlayerData("clicks", ++Counter.Count);
            return true;
        }

        public bool TryGetVariable(object target, string name, out object value)
        {
            value = name == "count" ? Counter.Count : (object)false;
            return target == Counter && name is "count" or "isFull";
        }

        private void Add(string name, bool isLocal)
        {
            players.Add(new Player { Id = ++lastId, Name = name, IsLocal = isLocal, IsMaster = players.Count == 0 });
            writers.Add(new Writer(this, players.Last()));
        }

        public sealed class Thing
        {
            public int? OwnerId;
            public int Count;
        }

        private sealed class Writer : ISaveWriter
        {
            public readonly Player Player;
            public readonly Dictionary<string, object> Data = new();
            public string Keepsake = "";
            public bool HasChanged, IsRestored;

            private readonly FakeClientSim sim;
            private int age;

            public Writer(FakeClientSim sim, Player player) => (this.sim, Player) = (sim, player);

            public int PlayerId => sim.players.Contains(Player) ? Player.Id : -1;

            private string ObjectFile => sim.FileOf("PlayerObjects", Player.Id);
            private string DataFile => sim.FileOf("PlayerData", Player.Id);

            public void Frame()
            {
                // A change before the restore is dropped, and not written with it.
                if (HasChanged && IsRestored) File.WriteAllText(DataFile, JsonWriter.Write(Data));
                HasChanged = false;
                if (sim.IsReady || age > 0) age++;
                if (age == 5 && !sim.NeverRestores) Restore();
                if (age % 15 == 0 && age > 0) File.WriteAllText(ObjectFile, JsonWriter.Write(Keepsake));
            }

            public (string Path, string Text) Flush()
            {
                File.WriteAllText(DataFile, JsonWriter.Write(Data));
                return (ObjectFile, JsonWriter.Write(Keepsake));
            }

            /// <summary>As if a write had just been handed to the thread pool: the file is half written, and gets older content later.</summary>
            public void Destroy()
            {
                sim.writers.Remove(this);
                if (Keepsake != "in flight") return;
                var path = ObjectFile;
                File.WriteAllText(path, "\"ol");
                new Thread(() =>
                {
                    Thread.Sleep(150);
                    File.AppendAllText(path, "der\"");
                }).Start();
            }

            private void Restore()
            {
                if (File.Exists(DataFile))
                {
                    foreach (var pair in (Dictionary<string, object>)JsonReader.Read(File.ReadAllText(DataFile))) Data[pair.Key] = pair.Value is double number && number % 1 == 0 ? (int)number : pair.Value;
                }
                object kept = "";
                IsRestored = !File.Exists(ObjectFile) || JsonReader.TryRead(File.ReadAllText(ObjectFile), out kept);
                Keepsake = (string)kept;
            }
        }
    }
}
