#nullable enable
using System;
using System.Collections.Generic;

namespace Playproof.Core.Worlds
{
    /// <summary>What a world's session asks of ClientSim. An object is a GameObject.</summary>
    public interface ISimulator
    {
        bool IsRunning { get; }

        /// <summary>The players join in the frame after this, and their saved data is restored later still.</summary>
        bool IsReady { get; }

        bool HasDescriptor { get; }
        string SceneName { get; }

        /// <summary>The folder of all saved data.</summary>
        string Storage { get; }

        IReadOnlyList<Player> Players { get; }

        /// <summary>Also those of players who have left, and of sessions that have ended.</summary>
        IReadOnlyList<ISaveWriter> Writers { get; }

        IEnumerable<(string Path, object Target)> Objects { get; }

        bool IsRight(Setting setting);

        /// <summary>Gives what removes it again.</summary>
        Action AddDescriptor();

        /// <summary>Gives what puts the present time settings back.</summary>
        Action RememberTime();

        void Start(bool localIsMaster);

        /// <summary>It opens at the start, and would pass for the world's own screen.</summary>
        void CloseMenu();

        /// <summary>It leaves the writers running. It is safe with nothing started.</summary>
        void ShutDown();

        bool IsRestored(int playerId);
        void Spawn(string name);

        /// <summary>Passes on the role of master, then the leaver's objects that are registered, and then tells Udon.</summary>
        void Remove(int playerId);

        /// <summary>The id that the object itself holds, which may be a leaver's. Null if it holds none, and so is the master's.</summary>
        int? OwnerIdOf(object target);

        /// <summary>Lets it hold an owner, and registers it for the hand-over. Nothing hears of that.</summary>
        void Track(object target, int ownerId);

        /// <summary>It changes nothing for an object that holds no owner.</summary>
        void SetOwner(object target, int playerId);
    }

    /// <summary>The hidden object that keeps one player's saved data.</summary>
    public interface ISaveWriter
    {
        int PlayerId { get; }

        /// <summary>Writes what it writes at once, and gives the file that it would write in the background.</summary>
        (string Path, string Text) Flush();

        /// <summary>A write that has begun still lands.</summary>
        void Destroy();
    }

    /// <summary>What the bridge can do inside a world, whose Udon scripts cannot expose anything themselves.</summary>
    public interface IWorldContent
    {
        IReadOnlyDictionary<string, object?> PlayerData { get; }

        /// <param name="value">A string, a bool, an int or a float.</param>
        void SetPlayerData(string key, object value);

        /// <summary>False if no active behaviour on it takes that event.</summary>
        bool SendEvent(object target, string name);

        bool TryGetVariable(object target, string name, out object? value);
    }

    public sealed class Player
    {
        public int Id;
        public string Name = "";
        public bool IsLocal;
        public bool IsMaster;
    }

    /// <summary>The project settings that ClientSim checks as it starts.</summary>
    public enum Setting { InputAxes, InputHandling, Audio, Layers, CollisionMatrix }
}
