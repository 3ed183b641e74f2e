#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Playproof.Core.Game
{
    /// <summary>Captures all that a value refers to. It is a flat table, so neither a cycle nor a long chain matters. It runs no getter.</summary>
    internal sealed class GraphWriter
    {
        private const int MaxValues = 2_000_000;
        private const int MaxCharacters = 32_000_000;

        private readonly GameHost host;
        private readonly Fields fields;
        private readonly List<object> found = new();
        private readonly Dictionary<object, int> indices = new(new Identity());
        private readonly SortedSet<string> opaque = new(StringComparer.Ordinal);
        private int values;
        private long characters;

        private GraphWriter(GameHost host, Fields fields) => (this.host, this.fields) = (host, fields);

        public static Graph Write(object? value, GameHost host, Fields fields)
        {
            if (Fields.TryLeaf(value, out var leaf) && value is not string { Length: > MaxCharacters }) return new Graph { Root = leaf };
            var writer = new GraphWriter(host, fields);
            var root = writer.Refer(value, "the value itself");
            var nodes = new List<object>();
            while (nodes.Count < writer.found.Count) nodes.Add(writer.NodeOf(writer.found[nodes.Count]));
            return new Graph { Root = root, Nodes = nodes, Opaque = writer.opaque.ToArray() };
        }

        /// <summary>By the class and not by the field that led here, which may be another in an equal graph.</summary>
        private static bool MayStandForAnother(Type type) =>
            (type.IsClass && type.BaseType != typeof(object)) || type.GetInterfaces().Any(each => each.Namespace?.StartsWith("System", StringComparison.Ordinal) != true);

        private object? Refer(object? value, string holder)
        {
            characters += (value as string)?.Length ?? 0;
            if (++values > MaxValues || characters > MaxCharacters)
            {
                throw new BridgeException(Outcome.Invalid, $"The value is too large, over {MaxValues} values or {MaxCharacters} characters, on reaching {holder}. Expose a smaller part of it.");
            }
            if (Fields.TryLeaf(value, out var leaf)) return leaf;
            if (value is Delegate) return null;
            if (Fields.IsOpaque(value!))
            {
                opaque.Add(holder);
                return null;
            }
            if (host.IsDestroyed(value!)) return null;
            // A struct has no identity, and each read boxes it anew.
            if (value is ValueType || !indices.TryGetValue(value!, out var index))
            {
                index = found.Count;
                found.Add(value!);
                if (value is not ValueType) indices[value!] = index;
            }
            return new[] { index };
        }

        private object NodeOf(object value)
        {
            var type = value.GetType();
            if (Fields.IsCollection(type)) return ContentOf(value, type);
            var node = new Dictionary<string, object?>();
            if (MayStandForAnother(type)) node["$type"] = type.Name;
            if (!type.IsValueType && fields.AreReadOnly(type)) node["$readonly"] = true;
            for (var level = type; level != null; level = level.BaseType)
            {
                if (host.EngineState(level, value) is { } state)
                {
                    foreach (var each in state) node["$" + each.Key] = Refer(each.Value, $"{level.Name}.{each.Key}");
                    break;
                }
                if (Fields.IsCollection(level))
                {
                    node["$items"] = Refer(value is IDictionary entries ? new Hashtable(entries) : ((IEnumerable)value).Cast<object?>().ToArray(), level.Name);
                    break;
                }
                foreach (var (name, field) in fields.Of(level))
                {
                    node[node.ContainsKey(name) ? $"{level.Name}.{name}" : name] = Refer(field.GetValue(value), $"{level.Name}.{name}");
                }
            }
            return node;
        }

        private object ContentOf(object collection, Type type)
        {
            if (collection is IDictionary dictionary)
            {
                var node = new Dictionary<string, object?> { ["$map"] = true };
                var entries = Fields.EntriesOf(dictionary).Select(each => (Label: fields.Label(each.Key), Entry: each)).OrderBy(each => each.Label, StringComparer.Ordinal).ToList();
                foreach (var (label, entry) in entries)
                {
                    var name = label;
                    for (var repeat = 2; node.ContainsKey(name); repeat++) name = $"{label}#{repeat}";
                    node[name] = Refer(entry.Value, type.Name);
                }
                var keys = entries.Select(each => each.Entry.Key).ToArray();
                if (!keys.All(fields.IsWholeInLabel)) node["$keys"] = Refer(keys, type.Name);
                return node;
            }
            return fields.ItemsOf((IEnumerable)collection).Select(item => Refer(item, type.Name)).ToList();
        }

        private sealed class Identity : IEqualityComparer<object>
        {
            public new bool Equals(object? left, object? right) => ReferenceEquals(left, right);
            public int GetHashCode(object value) => RuntimeHelpers.GetHashCode(value);
        }
    }
}
