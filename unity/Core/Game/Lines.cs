#nullable enable
using System;
using System.Collections.Concurrent;
using Playproof.Internal;

namespace Playproof.Core.Game
{
    /// <summary>What the game has exposed through calls of <see cref="Bridge"/>.</summary>
    internal static class Lines
    {
        /// <summary>Gives what undoes each later call.</summary>
        public static Action Remember() => Remember(Registry.Lines) + Remember(Registry.Services) + Remember(Registry.Containers);

        private static Action Remember<TKey, TValue>(ConcurrentDictionary<TKey, TValue> table) where TKey : notnull
        {
            var entries = table.ToArray();
            return () =>
            {
                table.Clear();
                foreach (var entry in entries) table[entry.Key] = entry.Value;
            };
        }
    }
}
