#nullable disable
using System;
using System.Collections.Generic;

// Stand-ins with the members of those libraries that the bridge reaches by name.
namespace VContainer
{
    public sealed class VContainerException : Exception { }

    public sealed class Container
    {
        public Lab.IBarn Held;

        public object Resolve(Container other) => null;
        public object Resolve(Type type, object key = null) => type == typeof(Lab.IBarn) ? Held : throw new VContainerException();
    }
}

namespace VContainer.Unity
{
    public class LifetimeScope
    {
        public Container Container { get; set; }
    }
}

namespace Zenject
{
    public sealed class DiContainer
    {
        public object Held;

        public object TryResolve(Type type) => type == Held.GetType() ? Held : null;
    }

    public class Context
    {
        public DiContainer Container { get; set; }
    }
}

namespace IngameDebugConsole
{
    public sealed class ConsoleMethodInfo
    {
        public string command, signature;
    }

    public static class DebugLogConsole
    {
        private static readonly List<ConsoleMethodInfo> methods = new() { new ConsoleMethodInfo { command = "say", signature = "<b>say [String text]</b>: Logs it." } };

        public static void ExecuteCommand(string command) => Lab.Farm.Log("Log", command.Substring(4));
    }
}
