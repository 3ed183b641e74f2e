#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Playproof.Core.Game;
using Playproof.Testing;

namespace Playproof.Core.Testing
{
    /// <summary>Reads a command or a predicate as `playproof game` does. A test holds the two readers to the same results.</summary>
    public static class CallText
    {
        private const string Name = @"[\p{L}\p{N}_./-]";

        private const string Word = @"""(?<double>(?:[^""\\]|\\[\s\S])*)""(?=\s|\z)|'(?<plain>[^']*)'(?=\s|\z)|(?<plain>\([^()]*\)|\[[^\[\]]*\])(?=\s|\z)|(?<bare>\S+)";
        private const string Named = "^(" + Name + @"+)(?::(.+))?\z";
        private const string Comparison = @"^([^=!<>]+?)\s*([=!<>]=|[<>])\s*([^\s=<>].*)\z";
        private const string BareText = @"^[\p{L}_]" + Name + @"*\z";

        private static Dictionary<string, string> Relations => new()
        {
            ["=="] = Relation.Equal,
            ["!="] = Relation.Unequal,
            ["<"] = Relation.Less,
            ["<="] = Relation.AtMost,
            [">"] = Relation.Greater,
            [">="] = Relation.AtLeast,
        };

        /// <summary>Its name, and then its arguments.</summary>
        public static string[] WordsOf(string line)
        {
            var words = Regex.Matches(line, Word).Cast<Match>().Select(match =>
                match.Groups["double"].Success ? Regex.Replace(match.Groups["double"].Value, @"\\([""\\])", "$1")
                : match.Groups["plain"].Success ? match.Groups["plain"].Value
                : match.Value[0] is '"' or '\'' ? throw new PlayproofException($"A quote in \"{line}\" is not closed.")
                : match.Value).ToArray();
            return words.Length > 0 && words[0] != "" ? words : throw new PlayproofException("The command is empty.");
        }

        public static Predicate PredicateOf(string text)
        {
            if (Regex.Match(text.Trim(), Named, RegexOptions.Singleline) is { Success: true } named) return new Predicate { Name = named.Groups[1].Value, Argument = named.Groups[2].Success ? named.Groups[2].Value : null };
            var parts = Regex.Match(text.Trim(), Comparison, RegexOptions.Singleline).Groups;
            return parts[0].Success && TryLiteral(parts[3].Value, out var value)
                ? new Predicate { Name = parts[1].Value, Relation = Relations[parts[2].Value], Value = value }
                : throw new PlayproofException($"\"{text}\" is not a predicate. Write name, name:argument, or one comparison such as day >= 10.");
        }

        private static bool TryLiteral(string text, out object? value)
        {
            if (JsonReader.TryRead(text, out value)) return value is null or string or bool or double;
            value = text;
            return Regex.IsMatch(text, BareText);
        }
    }
}
