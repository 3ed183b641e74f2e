#nullable enable
using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Playproof.Core.Game
{
    /// <summary>Reads a key, or a path beneath one such as <c>world.Buildings[0].Kind</c>.</summary>
    internal sealed class StateReader
    {
        private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly Catalogue catalogue;
        private readonly Fields fields;

        public StateReader(Catalogue catalogue, Fields fields) => (this.catalogue, this.fields) = (catalogue, fields);

        /// <summary>Throws at once for an unknown key. A key may itself have dots, so the longest wins.</summary>
        public Func<object?> Open(string path)
        {
            for (var end = path.Length; end > 0; end = path.LastIndexOfAny(new[] { '.', '[' }, end - 1))
            {
                var name = path.Substring(0, end);
                if (catalogue.Key(name) == null) continue;
                var steps = path.Substring(end).Split(new[] { '.', '[', ']' }, StringSplitOptions.RemoveEmptyEntries);
                return () => steps.Aggregate(catalogue.Key(name)!.Invoke(), (value, step) => Descend(value, step, path));
            }
            throw new BridgeException(Outcome.Unknown, $"There is no state key \"{path}\".");
        }

        private object? Descend(object? value, string step, string path)
        {
            BridgeException Absent() => new(Outcome.Unavailable, $"{path} has no value now: there is no \"{step}\".");
            if (value == null) throw Absent();
            if (value is IDictionary dictionary)
            {
                foreach (var entry in Fields.EntriesOf(dictionary).Where(entry => fields.Label(entry.Key) == step)) return entry.Value;
                return step == "Count" ? dictionary.Count : throw Absent();
            }
            if (value is IEnumerable items)
            {
                if (step is "Count" or "Length") return items.Cast<object?>().Count();
                if (int.TryParse(step, NumberStyles.None, CultureInfo.InvariantCulture, out var index))
                {
                    foreach (var item in fields.ItemsOf(items).Skip(index)) return item;
                    throw Absent();
                }
            }
            for (var level = value.GetType(); level != null; level = level.BaseType)
            {
                if (level.GetField(step, Declared) is { } field) return field.GetValue(value);
                var getter = level.GetProperties(Declared).FirstOrDefault(each => each.Name == step && each.GetIndexParameters().Length == 0)?.GetMethod;
                if (getter != null) return getter.Invoke(value, null);
            }
            var names = string.Join(", ", fields.Of(value.GetType()).Select(each => each.Name).Take(30));
            throw new BridgeException(Outcome.Invalid, $"{value.GetType().Name} has no \"{step}\". Its fields are: {names}.");
        }
    }
}
