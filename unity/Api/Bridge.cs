#nullable enable
using System;
using System.Diagnostics;
using System.Threading.Tasks;
using Playproof.Internal;

namespace Playproof
{
    /// <summary>
    /// Exposes a game to Playproof in one line each. A later line replaces an earlier one of the same name. The compiler
    /// leaves every call out of a release build, with its arguments.
    /// </summary>
    public static class Bridge
    {
        public const string GlobalScope = "global";

        /// <summary>For any number of parameters.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Command(string name, string description, Delegate run) => Registry.Add(Exposure.Command, name, description, run);

        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Command(string name, string description, Action run) => Registry.Add(Exposure.Command, name, description, run);

        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Command<TResult>(string name, string description, Func<TResult> run) => Registry.Add(Exposure.Command, name, description, run);

        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Command<T>(string name, string description, Action<T> run) => Registry.Add(Exposure.Command, name, description, run);

        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Command<T, TResult>(string name, string description, Func<T, TResult> run) => Registry.Add(Exposure.Command, name, description, run);

        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void State<T>(string name, string description, Func<T> read) => Registry.Add(Exposure.Key, name, description, read);

        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Predicate(string name, string description, Func<bool> holds) => Registry.Add(Exposure.Predicate, name, description, holds);

        /// <summary>As <see cref="GameTickAttribute"/>.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Tick(Action advance) => Registry.Add(Exposure.Tick, "tick", "", advance);

        /// <summary>The instance whose exposed members are used, until another of its class is given.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Service(object instance, string scope = GlobalScope) => Registry.Services[instance.GetType()] = (instance, scope);

        /// <summary>Where to look for instances. <paramref name="resolve"/> gives null for a type that it lacks.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Container(string scope, Func<Type, object?> resolve) => Registry.Containers[scope] = resolve;

        /// <summary>Fails the command that is running, as a deliberate refusal.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Refuse(string reason) => Registry.OnRefused?.Invoke(reason);

        /// <summary>Call it, from any thread, when a save is on disk. It fires <c>save_finished</c>.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void SaveFinished() => Registry.CountSave();

        /// <summary>Lets <c>async_done:id</c> wait for the task. Start it on a line of its own: this one is absent from a release build.</summary>
        [Conditional(Builds.Editor), Conditional(Builds.Development)]
        public static void Track(string id, Task task) => Registry.OnTracked?.Invoke(id, task);
    }
}
