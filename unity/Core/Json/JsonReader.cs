#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Playproof.Core
{
    /// <summary>Reads JSON into dictionaries, lists, strings, doubles, booleans and null, or throws FormatException.</summary>
    public sealed class JsonReader
    {
        public const int MaxDepth = 64;

        private readonly string text;
        private int position;

        private JsonReader(string text) => this.text = text;

        public static bool TryRead(string text, out object? value)
        {
            try
            {
                value = Read(text);
                return true;
            }
            catch (FormatException)
            {
                value = null;
                return false;
            }
        }

        public static object? Read(string text)
        {
            var reader = new JsonReader(text);
            var value = reader.ReadValue(0);
            reader.SkipSpace();
            return reader.position == text.Length ? value : throw reader.Expected("the end");
        }

        private object? ReadValue(int depth)
        {
            if (depth >= MaxDepth) throw new FormatException($"The JSON is nested more than {MaxDepth} levels deep.");
            if (Take("{")) return ReadObject(depth);
            if (Take("[")) return ReadArray(depth);
            if (Take("\"")) return ReadString();
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("null")) return null;
            return ReadNumber();
        }

        private Dictionary<string, object?> ReadObject(int depth)
        {
            var members = new Dictionary<string, object?>();
            if (Take("}")) return members;
            do
            {
                Require("\"");
                var name = ReadString();
                Require(":");
                members[name] = ReadValue(depth + 1);
            } while (Take(","));
            Require("}");
            return members;
        }

        private List<object?> ReadArray(int depth)
        {
            var items = new List<object?>();
            if (Take("]")) return items;
            do items.Add(ReadValue(depth + 1));
            while (Take(","));
            Require("]");
            return items;
        }

        private string ReadString()
        {
            var value = new StringBuilder();
            while (position < text.Length && text[position] >= ' ')
            {
                var unit = text[position++];
                if (unit == '"') return value.ToString();
                value.Append(unit == '\\' ? ReadEscape() : unit);
            }
            throw Expected("a closing quote");
        }

        private char ReadEscape()
        {
            var letter = position < text.Length ? text[position++] : '?';
            var simple = "\"\\/bfnrt".IndexOf(letter);
            if (simple >= 0) return "\"\\/\b\f\n\r\t"[simple];
            var digits = letter == 'u' && position + 4 <= text.Length ? text.Substring(position, 4) : "";
            if (!ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var code)) throw Expected("an escape");
            position += 4;
            return (char)code;
        }

        private double ReadNumber()
        {
            var start = position;
            while (position < text.Length && "+-.0123456789eE".IndexOf(text[position]) >= 0) position++;
            var isNumber = double.TryParse(text.Substring(start, position - start), NumberStyles.Float, CultureInfo.InvariantCulture, out var number);
            return isNumber && !double.IsInfinity(number) ? number : throw Expected("a value");
        }

        private void SkipSpace()
        {
            while (position < text.Length && text[position] is ' ' or '\t' or '\r' or '\n') position++;
        }

        private bool Take(string token)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, position, token, 0, token.Length) != 0) return false;
            position += token.Length;
            return true;
        }

        private void Require(string token)
        {
            if (!Take(token)) throw Expected(token);
        }

        private FormatException Expected(string what) => new($"Expected {what} at character {position} of the JSON.");
    }
}
