#nullable enable
using System;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

[assembly: InternalsVisibleTo("Playproof.Core")]

namespace Playproof.Internal
{
    /// <summary>Unity's linker keeps whatever has an attribute of this name, or one that derives from it.</summary>
    [AttributeUsage(AttributeTargets.All)]
    public class PreserveAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.All)]
    public abstract class ExposedAttribute : PreserveAttribute
    {
        private protected ExposedAttribute(Exposure kind, string name, string description) => (Kind, Name, Description) = (kind, name, description);

        public string Name { get; }
        public string Description { get; }
        internal Exposure Kind { get; }
    }

    internal enum Exposure { Command, Key, Predicate, Tick, Boot, Service }

    internal static class Builds
    {
        public const string Editor = "UNITY_EDITOR";
        public const string Development = "DEVELOPMENT_BUILD";
    }

    /// <summary>Only remembers what a game has said, which may be before the bridge starts or with no bridge at all.</summary>
    internal static class Registry
    {
        private static int saves;

        public static ConcurrentDictionary<(Exposure Kind, string Name), (string Description, Delegate Body)> Lines { get; } = new();
        public static ConcurrentDictionary<Type, (object Instance, string Scope)> Services { get; } = new();
        public static ConcurrentDictionary<string, Func<Type, object?>> Containers { get; } = new();
        public static Action<string>? OnRefused { get; set; }
        public static Action<string, Task>? OnTracked { get; set; }
        public static int Saves => Volatile.Read(ref saves);

        public static void Add(Exposure kind, string name, string description, Delegate body) => Lines[(kind, name)] = (description, body);

        public static void CountSave() => Interlocked.Increment(ref saves);
    }
}
