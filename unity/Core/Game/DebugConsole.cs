#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Playproof.Core.Game
{
    /// <summary>The commands of yasirkula's IngameDebugConsole, if the game has it. Only members that it uses itself are reached, so none is stripped.</summary>
    internal sealed class DebugConsole
    {
        private readonly Lazy<Type?> console;

        public DebugConsole(GameHost host) =>
            console = new(() => host.Assemblies.Select(assembly => assembly.GetType("IngameDebugConsole.DebugLogConsole")).FirstOrDefault(type => type != null));

        public IEnumerable<Entry> Entries =>
            (console.Value?.GetField("methods", BindingFlags.Static | BindingFlags.NonPublic)?.GetValue(null) as IEnumerable ?? Array.Empty<object>()).Cast<object>().Select(EntryOf);

        /// <summary>The console ignores case.</summary>
        public bool Has(string name) => Entries.Any(entry => entry.Name.Equals(name, StringComparison.OrdinalIgnoreCase));

        public object? Execute(string line) => console.Value!.GetMethod("ExecuteCommand", new[] { typeof(string) })!.Invoke(null, new object[] { line });

        /// <summary>Its signature reads <c>&lt;b&gt;name [Integer count]&lt;/b&gt;: description</c>.</summary>
        private static Entry EntryOf(object method)
        {
            string Read(string field) => method.GetType().GetField(field)?.GetValue(method) as string ?? "";
            var parts = Read("signature").Replace("<b>", "").Split(new[] { "</b>" }, 2, StringSplitOptions.None);
            return new Entry { Name = Read("command"), Signature = parts[0], Description = parts.Length > 1 ? parts[1].TrimStart(':', ' ') : "" };
        }
    }
}
