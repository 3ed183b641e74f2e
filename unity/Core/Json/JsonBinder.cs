#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Playproof.Core
{
    /// <summary>The field keeps its initial value when the JSON lacks it.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class MayBeAbsentAttribute : Attribute { }

    /// <summary>Maps JSON objects to the public fields of classes. A value of the wrong shape throws FormatException.</summary>
    public static class JsonBinder
    {
        public static T Parse<T>(string json) => Bind<T>(JsonReader.Read(json));

        public static T Bind<T>(object? value) => (T)Bind(value, typeof(T), typeof(T).Name);

        internal static IEnumerable<KeyValuePair<string, object?>> MembersOf(object value) =>
            FieldsOf(value.GetType())
                .Select(field => new KeyValuePair<string, object?>(NameOf(field), field.GetValue(value)))
                .Where(member => member.Value != null);

        private static object Bind(object? value, Type type, string path)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            return value switch
            {
                not null when value.GetType() == type || type == typeof(object) => value,
                double number when type == typeof(int) && number is >= int.MinValue and <= int.MaxValue && number % 1 == 0 => (int)number,
                List<object?> items when IsList(type) => BindList(items, type.GetGenericArguments()[0], path),
                Dictionary<string, object?> members when type.IsClass && type != typeof(string) => BindObject(members, type, path),
                _ => throw new FormatException($"{path} is missing or of the wrong type."),
            };
        }

        private static Array BindList(List<object?> items, Type itemType, string path)
        {
            var array = Array.CreateInstance(itemType, items.Count);
            for (var index = 0; index < items.Count; index++) array.SetValue(Bind(items[index], itemType, path + "[]"), index);
            return array;
        }

        private static object BindObject(Dictionary<string, object?> members, Type type, string path)
        {
            var target = Activator.CreateInstance(type);
            foreach (var field in FieldsOf(type))
            {
                members.TryGetValue(NameOf(field), out var member);
                if (member == null && field.IsDefined(typeof(MayBeAbsentAttribute))) continue;
                field.SetValue(target, Bind(member, field.FieldType, $"{path}.{NameOf(field)}"));
            }
            return target;
        }

        private static bool IsList(Type type) => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(IReadOnlyList<>);

        private static FieldInfo[] FieldsOf(Type type) => type.GetFields(BindingFlags.Public | BindingFlags.Instance);

        private static string NameOf(FieldInfo field) => char.ToLowerInvariant(field.Name[0]) + field.Name.Substring(1);
    }
}
