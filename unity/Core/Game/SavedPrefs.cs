#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Playproof.Core.Game
{
    /// <summary>PlayerPrefs to and from the protocol's form.</summary>
    public static class SavedPrefs
    {
        public static Prefs Read(IGamePrefs? store, IEnumerable<string> keys) => new()
        {
            Entries = store == null ? Array.Empty<Pref>() : store.Keys.Union(keys).Select(key => Describe(key, store[key])).Where(pref => pref.Text != null).ToArray(),
        };

        public static void Write(IGamePrefs? store, IReadOnlyList<Pref> prefs)
        {
            if (prefs.Count == 0) return;
            if (store == null) throw new InvalidOperationException("The game has no PlayerPrefs.");
            foreach (var pref in prefs) store[pref.Key] = ValueOf(pref);
            store.Save();
        }

        public static object? ValueOf(Pref pref) => pref switch
        {
            { Text: null } => null,
            { Type: PrefType.Int } => int.Parse(pref.Text, CultureInfo.InvariantCulture),
            { Type: PrefType.Float } => (object)float.Parse(pref.Text, CultureInfo.InvariantCulture),
            _ => pref.Text,
        };

        private static Pref Describe(string key, object? value) => new()
        {
            Key = key,
            Type = value is int ? PrefType.Int : value is float ? PrefType.Float : PrefType.String,
            Text = value is float number ? number.ToString("G9", CultureInfo.InvariantCulture) : value == null ? null : Convert.ToString(value, CultureInfo.InvariantCulture),
        };
    }
}
