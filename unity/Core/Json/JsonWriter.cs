#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Playproof.Core
{
    /// <summary>A number that is already written.</summary>
    public sealed class JsonNumber
    {
        public JsonNumber(string digits) => Digits = digits;

        public string Digits { get; }
    }

    /// <summary>Writes what <see cref="JsonReader"/> gives, and other objects by their public fields, on one line.</summary>
    public static class JsonWriter
    {
        public static string Write(object? value)
        {
            var json = new StringBuilder();
            Append(json, value);
            return json.ToString();
        }

        private static void Append(StringBuilder json, object? value)
        {
            switch (value)
            {
                case null:
                    json.Append("null");
                    break;
                case string text:
                    AppendString(json, text);
                    break;
                case bool flag:
                    json.Append(flag ? "true" : "false");
                    break;
                case int or long:
                    json.Append(Convert.ToString(value, CultureInfo.InvariantCulture));
                    break;
                case double number:
                    json.Append(double.IsNaN(number) || double.IsInfinity(number) ? "null" : number.ToString("R", CultureInfo.InvariantCulture));
                    break;
                case JsonNumber number:
                    json.Append(number.Digits);
                    break;
                case IEnumerable<KeyValuePair<string, object?>> members:
                    AppendAll(json, "{}", members, member => Append(AppendString(json, member.Key).Append(':'), member.Value));
                    break;
                case IEnumerable items:
                    AppendAll(json, "[]", items.Cast<object?>(), item => Append(json, item));
                    break;
                default:
                    Append(json, JsonBinder.MembersOf(value));
                    break;
            }
        }

        private static void AppendAll<T>(StringBuilder json, string brackets, IEnumerable<T> items, Action<T> append)
        {
            var start = json.Append(brackets[0]).Length;
            foreach (var item in items)
            {
                if (json.Length > start) json.Append(',');
                append(item);
            }
            json.Append(brackets[1]);
        }

        private static StringBuilder AppendString(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (var unit in text)
            {
                // Half a surrogate pair would not survive UTF-8.
                if (unit < ' ' || char.IsSurrogate(unit)) json.Append("\\u").Append(((int)unit).ToString("x4", CultureInfo.InvariantCulture));
                else if (unit is '"' or '\\') json.Append('\\').Append(unit);
                else json.Append(unit);
            }
            return json.Append('"');
        }
    }
}
