#nullable disable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using Playproof;

namespace Lab
{
    public sealed class World
    {
        public int Seed, Day, Wool, NeverUsed;
        public uint Dice;
        public List<int> Flock = new List<int>();
        private int mood;

        public int Mood { get => mood; set => mood = value; }
    }

    /// <summary>A game with no engine. LAB_BUG names the one bug that it has.</summary>
    public static class Farm
    {
        public static Func<string> SaveFolder;
        public static Action<string, string> Log;
        public static Action Quitting;
        public static string Page = "menu";

        [GameState("world", "The farm.")]
        public static World World;

        private static int hiddenLuck;
        private static string cachedSave;

        public static bool Has(string bug) => Environment.GetEnvironmentVariable("LAB_BUG") == bug;

        private static string Slot => Path.Combine(SaveFolder(), "farm.json");

        [GameState("profiles")]
        private static string[] Profiles => Directory.GetFiles(SaveFolder(), "*.profile").Select(Path.GetFileNameWithoutExtension).ToArray();

        [GameState("outcome")]
        private static string Outcome => World.Wool >= 12 ? "rich" : "poor";

        [HeadlessBoot]
        public static void Boot()
        {
            Directory.CreateDirectory(SaveFolder());
            if (!Has("no-tick")) Bridge.Tick(Tick);
            if (!File.Exists(Slot)) return;
            cachedSave = File.ReadAllText(Slot);
            if (Has("loads-on-start")) Load();
            if (Has("ready-before-restore")) Later(() => Load());
        }

        [GameCommand("new", "Starts a farm.")]
        public static void NewGame(int seed, string profile = null)
        {
            if (profile != null) File.WriteAllText(Path.Combine(SaveFolder(), profile + ".profile"), "");
            var earlier = World;
            if (Has("stale-writer") && earlier != null) Quitting += () => File.WriteAllText(Slot, TextOf(earlier));
            (World, hiddenLuck, Page) = (new World { Seed = seed, Dice = Has("ignores-seed") ? 0 : (uint)seed }, 0, "farm");
        }

        [GameCommand("profile.delete")]
        private static void DeleteProfile(string name) => File.Delete(Path.Combine(SaveFolder(), name + ".profile"));

        [GameCommand("buy", "Buys a sheep.")]
        public static bool Buy()
        {
            if (World.Flock.Count == 3) return false;
            World.Flock.Add(World.Day + 1);
            return true;
        }

        [GameCommand("sell")]
        private static bool Sell()
        {
            if (World.Wool < 2 && !(Has("oversells") && World.Flock.Count == 2)) return false;
            World.Wool -= 2;
            return true;
        }

        public static void Tick()
        {
            World.Day++;
            World.Dice = World.Dice * 1664525 + 1013904223;
            World.Mood += 1 + (int)(World.Dice >> 29);
            World.Wool += World.Flock.Count;
            if (Has("unseeded") && World.Day == 4) World.Wool += new Random().Next();
            if (Has("unsaved-luck")) World.Wool += hiddenLuck++;
        }

        [GameCommand("save")]
        private static async Task Save()
        {
            var text = TextOf(World);
            await Task.Delay(1);
            var whole = text;
            if (Has("mended-on-quit")) (text, Quitting) = (TextOf(new World()), () => File.WriteAllText(Slot, whole));
            if (!Has("no-save")) File.WriteAllText(Slot, Has("opaque") ? "FARM" + text : text);
            if (Has("child-writer")) Process.Start("setsid", $"sh -c \"while sleep 0.05; do echo x >> '{Slot}'; done\"");
            Bridge.SaveFinished();
        }

        [GameCommand("save.spoil")]
        private static void Spoil() => File.WriteAllText(Slot, File.ReadAllText(Slot).Replace("\"day\"", "\"dey\""));

        [GameCommand("load")]
        private static void LoadCommand()
        {
            if (Has("load-ends-early")) Later(() => Load());
            else if (!Load()) Bridge.Refuse("The save is damaged.");
        }

        private static bool Load()
        {
            var text = Has("cached-crash") ? cachedSave : File.Exists(Slot) ? File.ReadAllText(Slot) : "";
            if (Has("cached-crash") && text.EndsWith("}") && !text.Contains("\"wool\"")) throw new KeyNotFoundException("wool");
            var match = Regex.Match(text, @"\{""seed"":(\d+),""day"":(\d+),""wool"":(\d+),""dice"":(\d+),""mood"":(\d+),""flock"":\[([\d,]*)\]\}");
            if (!match.Success)
            {
                if (Has("overwrites")) File.WriteAllText(Slot, TextOf(new World()));
                if (Has("overwrites-on-quit")) Quitting += () => File.WriteAllText(Slot, TextOf(new World()));
                if (Has("overwrites-keys-on-quit") && text.StartsWith("{\"day\"")) Quitting = () => File.WriteAllText(Slot, "{}");
                if (Has("half-loads") && World != null) World.Wool = -1;
                if (Has("logs-and-refuses")) Log("Exception", "FormatException");
                while (Has("hangs-on-damage") && text != "") System.Threading.Thread.Sleep(100);
                return false;
            }
            uint Number(int group) => uint.Parse(match.Groups[group].Value);
            NewGame((int)Number(1));
            if (Has("regenerates")) return true;
            (World.Day, World.Wool, World.Dice) = ((int)Number(2), (int)Number(3), Number(4));
            if (!Has("unsaved-field")) World.Mood = (int)Number(5);
            if (!Has("loses-sheep")) World.Flock = match.Groups[6].Value.Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries).Select(int.Parse).ToList();
            return true;
        }

        private static string TextOf(World world) =>
            $"{{\"seed\":{world.Seed},\"day\":{world.Day},\"wool\":{world.Wool},\"dice\":{world.Dice},\"mood\":{world.Mood},\"flock\":[{string.Join(",", world.Flock)}]}}";

        /// <summary>Only once the state has been read, so that no test depends on who is faster.</summary>
        private static void Later(Action restore) => Bridge.State("world", "", () =>
        {
            var seen = World;
            var pending = restore;
            restore = null;
            pending?.Invoke();
            return seen;
        });
    }
}
