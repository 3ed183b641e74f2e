#nullable enable
using System;
using System.Globalization;
using System.Linq;

namespace Playproof.Core.Game
{
    /// <summary>Turns a word of a command into a parameter's type, alike in every culture.</summary>
    internal static class Arguments
    {
        public static bool CanParse(Type type) =>
            IsScalar(Nullable.GetUnderlyingType(type) ?? type) || (type.IsArray ? IsScalar(type.GetElementType()!) : type.GetConstructors().Any(IsOfNumbers));

        /// <exception cref="FormatException">Or OverflowException, for text that is no such value.</exception>
        public static object? Parse(string text, Type type)
        {
            if (Nullable.GetUnderlyingType(type) is { } inner) return text == "null" ? null : Parse(text, inner);
            if (type == typeof(string)) return text;
            if (type == typeof(Guid)) return Guid.Parse(text);
            // Enum.Parse would take any number too.
            if (type.IsEnum) return Enum.Parse(type, Enum.GetNames(type).FirstOrDefault(name => name.Equals(text, StringComparison.OrdinalIgnoreCase)) ?? throw new FormatException());
            // .NET would read "1,5" as fifteen.
            if (IsScalar(type)) return text.IndexOf(',') >= 0 && type != typeof(char) ? throw new FormatException() : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);

            var parts = text.Trim('(', ')', '[', ']').Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries).Select(part => part.Trim()).ToArray();
            if (type.IsArray)
            {
                var items = Array.CreateInstance(type.GetElementType()!, parts.Length);
                for (var index = 0; index < parts.Length; index++) items.SetValue(Parse(parts[index], type.GetElementType()!), index);
                return items;
            }
            var constructor = type.GetConstructors().FirstOrDefault(each => IsOfNumbers(each) && each.GetParameters().Length == parts.Length) ?? throw new FormatException();
            return constructor.Invoke(constructor.GetParameters().Select((parameter, index) => Parse(parts[index], parameter.ParameterType)).ToArray());
        }

        private static bool IsScalar(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string) || type == typeof(decimal) || type == typeof(Guid);

        /// <summary>As a vector's, a colour's or a cell's is.</summary>
        private static bool IsOfNumbers(System.Reflection.ConstructorInfo constructor) =>
            constructor.DeclaringType!.IsValueType && constructor.GetParameters() is { Length: > 0 } all && all.All(each => each.ParameterType.IsPrimitive);
    }
}
