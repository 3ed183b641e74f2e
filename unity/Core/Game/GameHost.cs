#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: Playproof.Internal.Preserve]
[assembly: InternalsVisibleTo("Playproof.Testing")]
[assembly: InternalsVisibleTo("Playproof.VRChat")]

namespace Playproof.Core.Game
{
    /// <summary>What the bridge asks of the engine. As it stands it suits a plain .NET game. All but <see cref="Wake"/> is used on the main thread.</summary>
    public class GameHost
    {
        public virtual IEnumerable<Assembly> Assemblies => AppDomain.CurrentDomain.GetAssemblies();

        /// <summary>Null for a game that saves in <see cref="GameBridge.Sandbox"/>.</summary>
        public virtual string? SaveFolder => null;
        public virtual IGameScreen? Screen => null;
        public virtual IGamePrefs? Prefs => null;
        public virtual IReadOnlyList<string> LoadedScenes => Array.Empty<string>();

        /// <summary>The engine has finished its own start.</summary>
        public virtual bool HasStarted => true;

        /// <summary>Only the bridge runs the game's code, starting with its boot methods.</summary>
        public virtual bool IsHeadless => false;

        /// <summary>The live objects of that class in the loaded scenes.</summary>
        public virtual IEnumerable<object> FindObjects(Type type) => Array.Empty<object>();

        /// <summary>The engine has destroyed it, so the game takes it for null.</summary>
        public virtual bool IsDestroyed(object instance) => false;

        /// <summary>For a class whose state is the engine's and not in its fields: the part of it that a save should keep.</summary>
        public virtual IEnumerable<KeyValuePair<string, object?>>? EngineState(Type engineClass, object instance) => null;

        /// <summary>False leaves it to the bridge, which advances it once a frame.</summary>
        public virtual bool StartCoroutine(IEnumerator routine) => false;

        /// <summary>A request has arrived. Called from another thread.</summary>
        public virtual void Wake() { }
    }

    public enum Clock { Running, Paused, Stepping }

    /// <summary>What the engine's loop tells a bridge, and obeys.</summary>
    public interface IBridgeInLoop : IDisposable
    {
        Clock Clock { get; }
        bool WantsToQuit { get; }

        void Tick();
        void Log(string type, string? message, string? stackTrace = null);
        void OnSceneLoaded(string name);
    }

    public interface IGameScreen
    {
        /// <summary>Every visible element that has a text or takes clicks.</summary>
        IEnumerable<Widget> Widgets { get; }

        /// <summary>Calls one of the two, in this frame or a later one, with a PNG or with why there is none.</summary>
        void Capture(string view, Action<byte[]> captured, Action<string> failed);
    }

    public sealed class Widget
    {
        /// <summary>Its name, after those of its ancestors, with slashes.</summary>
        public string Path = "";
        public string Text = "";

        /// <summary>Clicks it as a pointer would. Gives null, or why a player could not.</summary>
        public Func<string?> Click = () => "It takes no clicks.";
    }

    public interface IGamePrefs
    {
        /// <summary>Empty for a store that cannot list them.</summary>
        IEnumerable<string> Keys { get; }

        /// <summary>A string, an int, a float, or null for an absent key.</summary>
        object? this[string key] { get; set; }

        void Save();
    }
}
