#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Playproof.Assertions
{
    /// <summary>Ids as text of a bounded length, the same in every culture.</summary>
    internal static class Wording
    {
        private const int MaxIdLength = 100;
        private const int MaxListed = 5;
        private const int MaxCycleLength = 30;

        /// <summary>The quotes show a stray space.</summary>
        public static string Quoted(object? id) => id is string ? $"\"{Plain(id)}\"" : Plain(id);

        public static string SomeOf(IEnumerable<string> names)
        {
            var all = names.ToList();
            return string.Join(", ", all.Take(MaxListed)) + (all.Count > MaxListed ? $" and {all.Count - MaxListed} more" : "");
        }

        /// <summary>As <c>a -> b -> a</c>. A long one keeps both ends.</summary>
        public static string Cycle(int length, Func<int, object> idAt)
        {
            string Steps(int first, int count) => string.Join(" -> ", Enumerable.Range(first, count).Select(step => Plain(idAt(step % length))));
            const int End = MaxCycleLength / 2;
            if (length <= MaxCycleLength) return Steps(0, length + 1);
            return $"{Steps(0, End)} -> ({length - MaxCycleLength} more) -> {Steps(length - End, End + 1)}";
        }

        private static string Plain(object? id)
        {
            var text = Values.IsNull(id) ? "null" : Convert.ToString(id, CultureInfo.InvariantCulture) ?? "";
            if (text.Length > MaxIdLength) text = text.Substring(0, MaxIdLength - (char.IsLowSurrogate(text[MaxIdLength]) ? 1 : 0)) + "...";
            return string.Concat(text.Select(letter => char.IsControl(letter) ? $"\\u{(int)letter:x4}" : letter.ToString()));
        }
    }
}
