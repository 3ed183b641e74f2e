#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text;

namespace Playproof.Core.Game
{
    /// <summary>How a value of the game looks from outside: a leaf, entries, items or fields.</summary>
    internal sealed class Fields
    {
        private const double LargestExactInteger = 9007199254740991;

        private readonly Dictionary<Type, (string Name, FieldInfo Field)[]> declared = new();

        /// <summary>As JSON holds it exactly. A number that a double would round becomes text.</summary>
        public static bool TryLeaf(object? value, out object? leaf)
        {
            leaf = value switch
            {
                null or string or bool or int => value,
                byte or sbyte or short or ushort or uint => Convert.ToDouble(value, CultureInfo.InvariantCulture),
                long or ulong when Convert.ToDouble(value, CultureInfo.InvariantCulture) is var number && Math.Abs(number) <= LargestExactInteger => number,
                float number when !float.IsNaN(number) && !float.IsInfinity(number) => new JsonNumber(number.ToString("R", CultureInfo.InvariantCulture)),
                double number when !double.IsNaN(number) && !double.IsInfinity(number) => new JsonNumber(Exact(number)),
                decimal number when Math.Abs(number) < 1e15m && (decimal)(double)number == number => (double)number,
                float or double => Convert.ToDouble(value, CultureInfo.InvariantCulture) is var odd && double.IsNaN(odd) ? "NaN" : odd > 0 ? "Infinity" : "-Infinity",
                DateTime or DateTimeOffset => ((IFormattable)value).ToString("O", CultureInfo.InvariantCulture),
                long or ulong or decimal or char or Enum or TimeSpan or Guid or Uri or Version or StringBuilder or MemberInfo or CultureInfo => Convert.ToString(value, CultureInfo.InvariantCulture),
                _ when value.GetType().FullName == "System.Numerics.BigInteger" => ((IFormattable)value).ToString("D", CultureInfo.InvariantCulture),
                _ => null,
            };
            return leaf != null || value == null;
        }

        /// <summary>It has state that no field shows, or that means nothing in another process.</summary>
        public static bool IsOpaque(object value) =>
            value is IntPtr or UIntPtr or Pointer or System.IO.Stream or System.IO.TextWriter or System.IO.TextReader or WeakReference or Assembly or System.Diagnostics.Stopwatch
            || value.GetType().Namespace is "System.Threading" or "System.Threading.Tasks" or "System.Timers" or "System.Net.Sockets" or "Microsoft.Win32.SafeHandles";

        /// <summary>A class of the libraries whose items are all that it means.</summary>
        public static bool IsCollection(Type type) =>
            type.IsArray || (typeof(IEnumerable).IsAssignableFrom(type) && type.Namespace is { } space
                && (space.StartsWith("System.Collections", StringComparison.Ordinal) || space == "Unity.Collections" || type.Name == "ArraySegment`1"));

        /// <summary>A set's own order differs between processes.</summary>
        public IEnumerable<object?> ItemsOf(IEnumerable items) =>
            IsSet(items.GetType()) ? items.Cast<object?>().OrderBy(item => Label(item), StringComparer.Ordinal) : items.Cast<object?>();

        private static bool IsSet(Type type) => type.GetInterfaces().Any(each => each.IsGenericType && each.GetGenericTypeDefinition() == typeof(ISet<>));

        public static IEnumerable<DictionaryEntry> EntriesOf(IDictionary dictionary)
        {
            for (var entries = dictionary.GetEnumerator(); entries.MoveNext();) yield return entries.Entry;
        }

        /// <summary>The instance fields that a class itself declares. That of a property has the property's name.</summary>
        public (string Name, FieldInfo Field)[] Of(Type level)
        {
            if (declared.TryGetValue(level, out var known)) return known;
            var fields = level.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly);
            return declared[level] = fields.Where(field => !typeof(Delegate).IsAssignableFrom(field.FieldType))
                .Select(field => (field.Name[0] == '<' && field.Name.IndexOf('>') is var end and > 1 ? field.Name.Substring(1, end - 1) : field.Name, field)).ToArray();
        }

        public bool AreReadOnly(Type? level) => level == null || (Of(level).All(each => each.Field.IsInitOnly) && AreReadOnly(level.BaseType));

        /// <summary>A label leaves out collections and what lies deep, and says nothing of an object's identity.</summary>
        public bool IsWholeInLabel(object? key) =>
            TryLeaf(key, out _) || (key is ValueType && Of(key.GetType()).All(each => TryLeaf(each.Field.GetValue(key), out _)));

        /// <summary>The same for equal values in any process, to name a dictionary's entry or order a set.</summary>
        public string Label(object? value, int depth = 3)
        {
            if (TryLeaf(value, out var leaf)) return leaf as string ?? JsonWriter.Write(leaf);
            if (depth == 0 || value is Delegate || IsOpaque(value!)) return "";
            if (IsCollection(value!.GetType())) return "";
            var parts = new List<string>();
            for (var level = value.GetType(); level != null; level = level.BaseType)
            {
                // An engine object's own fields are handles.
                if (level.IsValueType || level.Namespace?.StartsWith("UnityEngine", StringComparison.Ordinal) != true) parts.AddRange(Of(level).Select(each => Label(each.Field.GetValue(value), depth - 1)));
            }
            return $"({string.Join(",", parts)})";
        }

        /// <summary>Mono's "R" is sometimes a digit short.</summary>
        private static string Exact(double number) => number.ToString("G17", CultureInfo.InvariantCulture);
    }
}
