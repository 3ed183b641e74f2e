#nullable enable
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;

namespace Playproof.Core.Worlds
{
    /// <summary>ClientSim's saved data on disk.</summary>
    internal static class SaveFiles
    {
        private const int QuietMs = 100;
        private const int PatienceMs = 5000;
        private const int PollMs = 10;
        private const string FileName = @"^Player(?:Data|Object)_[0-9]+_(.*)\.json\z";

        /// <summary>Of every player, and of no other scene.</summary>
        public static string[] Of(string storage, string scene) =>
            new[] { "PlayerData", "PlayerObjects" }.Select(kind => Path.Combine(storage, kind)).Where(Directory.Exists).SelectMany(Directory.GetFiles)
                .Where(path => Regex.Match(Path.GetFileName(path), FileName) is { Success: true } match && match.Groups[1].Value == scene).ToArray();

        public static bool IsWhole(string path)
        {
            // A stricter sharing would fail a write that is under way.
            using var reader = new StreamReader(new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete));
            return JsonReader.TryRead(reader.ReadToEnd(), out _);
        }

        /// <summary>Writes them once the background writes have landed. ClientSim keeps no handle to those, so only the files tell.</summary>
        public static void WriteLast(IReadOnlyCollection<(string Path, string Text)> files)
        {
            string Stamps() => string.Join(" ", files.Select(file => File.GetLastWriteTimeUtc(file.Path).Ticks));
            var (waited, quiet, stamps) = (Stopwatch.StartNew(), Stopwatch.StartNew(), Stamps());
            while (files.Count > 0 && quiet.ElapsedMilliseconds < QuietMs && waited.ElapsedMilliseconds < PatienceMs)
            {
                Thread.Sleep(PollMs);
                if (stamps != (stamps = Stamps()) || !files.All(file => !File.Exists(file.Path) || IsWhole(file.Path))) quiet.Restart();
            }
            foreach (var (path, text) in files) File.WriteAllText(path, text);
        }
    }
}
