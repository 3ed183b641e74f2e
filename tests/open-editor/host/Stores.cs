#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Playproof.Core;
using Playproof.Core.Editing;

namespace StandIn
{
    internal sealed class FakeSession : ITextStore
    {
        public Dictionary<string, string?> Values { get; } = new();

        public string? this[string key]
        {
            get => Values.TryGetValue(key, out var value) ? value : null;
            set => Values[key] = value;
        }
    }

    /// <summary>A file, so that it outlasts a crash and two Editors can share it.</summary>
    internal sealed class FakeEditorPrefs : IEditorPrefs
    {
        private readonly string path;

        public FakeEditorPrefs(string path) => this.path = path;

        public string? this[string key]
        {
            get => Get(key) as string;
            set => Set(key, value);
        }

        public int? GetInt(string key) => (int?)(Get(key) as double?);
        public void SetInt(string key, int? value) => Set(key, value);
        public void Apply() { }

        private Dictionary<string, object?> Read() => JsonBinder.Parse<Dictionary<string, object?>>(File.ReadAllText(path));
        private object? Get(string key) => Read().TryGetValue(key, out var value) ? value : null;

        private void Set(string key, object? value)
        {
            var all = Read();
            if (value == null) all.Remove(key);
            else all[key] = value;
            File.WriteAllText(path + ".new", JsonWriter.Write(all));
            File.Replace(path + ".new", path, null);
        }
    }

    internal sealed class FakePlayerPrefs : IPlayerPrefs
    {
        private readonly string? file;

        public FakePlayerPrefs(Scenario scenario) => (file, Values) = (scenario.PlayerPrefsFile, scenario.PlayerPrefs);

        public IReadOnlyList<PrefValue> Values { get; private set; }
        public int Saves { get; private set; }

        public void DeleteAll() => Values = new PrefValue[0];
        public void SetString(string key, string value) => Set(new PrefValue { Key = key, Type = PrefType.String, Text = value });
        public void SetInt(string key, int value) => Set(new PrefValue { Key = key, Type = PrefType.Int, Bits = value });
        public void SetFloat(string key, float value) => Set(new PrefValue { Key = key, Type = PrefType.Float, Bits = BitConverter.SingleToInt32Bits(value) });

        /// <summary>In the form that Unity has on Linux.</summary>
        public void Save()
        {
            Saves++;
            if (file == null) return;
            var lines = Values.Select(pref => $"\t<pref name=\"{System.Security.SecurityElement.Escape(pref.Key)}\" type=\"{pref.Type}\">{TextOf(pref)}</pref>\n");
            Directory.CreateDirectory(Path.GetDirectoryName(file));
            File.WriteAllText(file, $"<unity_prefs version_major=\"1\" version_minor=\"1\">\n{string.Concat(lines)}</unity_prefs>\n");
        }

        private static string TextOf(PrefValue pref) =>
            pref.Text != null ? Convert.ToBase64String(Encoding.UTF8.GetBytes(pref.Text))
            : pref.Type == PrefType.Int ? pref.Bits!.Value.ToString(CultureInfo.InvariantCulture)
            : BitConverter.Int32BitsToSingle(pref.Bits!.Value).ToString("R", CultureInfo.InvariantCulture);

        private void Set(PrefValue pref) => Values = Values.Where(other => other.Key != pref.Key).Append(pref).ToArray();
    }
}
