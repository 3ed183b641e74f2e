#nullable disable
#pragma warning disable CS0169, CS0414, CS0649
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Playproof;

namespace Lab
{
    public enum Weather { Sun, Rain }

    public struct Cell
    {
        public int X, Y;

        public Cell(int x, int y) => (X, Y) = (x, y);
    }

    public class Animal
    {
        private string secret = "base";
        public Animal Friend { get; set; }
    }

    public sealed class Goat : Animal
    {
        private string secret = "derived";
        public event Action Bleated = () => { };
    }

    /// <summary>One of each thing that a game can expose or do.</summary>
    public static class Probes
    {
        public static TaskCompletionSource<int> Gate = new TaskCompletionSource<int>();

        [GameState("weather")] private static Weather weather;
        [GameState("counter")] public static int Counter;
        [GameState("speed")] private static float Speed => 0.1f;
        [GameState("thread")] private static int Thread() => Environment.CurrentManagedThreadId;
        [GameState("pid")] private static int Pid => System.Diagnostics.Process.GetCurrentProcess().Id;
        [GameState("broken")] private static int Broken => throw new InvalidOperationException("not now");
        [GameState("huge")] private static int[] Huge => new int[2_000_001];
        [GamePredicate("counter_over", "The counter is over that.")] private static bool IsOver(int limit) => Counter > limit;

        [GameState("zoo")]
        private static object Zoo()
        {
            var goat = new Goat();
            goat.Friend = goat;
            return new
            {
                goat,
                again = goat,
                cells = new Dictionary<Cell, string> { [new Cell(2, 1)] = "b", [new Cell(1, 2)] = "a" },
                names = new Dictionary<string, int> { ["__proto__"] = 1, ["$map"] = 2 },
                tags = new HashSet<string> { "z", "a" },
                big = long.MaxValue,
                odd = float.NaN,
                third = 1.0 / 3,
                when = new DateTime(2020, 1, 2, 3, 4, 5, DateTimeKind.Utc),
                file = Stream.Null,
            };
        }

        [GameState("chain")]
        private static Animal Chain() => Enumerable.Range(0, 50_000).Aggregate((Animal)null, (next, _) => new Animal { Friend = next });

        [GameCommand("echo", "Gives its arguments back.")]
        private static object Echo(string text, float size, Weather sky, Cell cell, bool flag = true, params int[] rest) => new { text, size, sky, cell, flag, rest };

        [GameCommand("count", "Sets the counter.")]
        private static void Count(int to) => Counter = to;

        [GameCommand("rain")]
        private static void Rain() => weather = Weather.Rain;

        [GameCommand("log")]
        private static void Log(string type, string text, int times = 1)
        {
            for (var index = 0; index < times; index++) Farm.Log(type, text);
        }

        [GameCommand("flood")]
        private static void Flood()
        {
            var line = new string('x', 10_000);
            Farm.Log("Error", "the needle");
            for (var index = 0; index < 10_000; index++)
            {
                Farm.Log("Log", line);
                Console.WriteLine(line);
            }
        }

        [GameCommand("throw")]
        private static void Throw() => throw new InvalidOperationException("on purpose");

        [GameCommand("slow")]
        private static async Task<int> Slow() => await (Gate = new TaskCompletionSource<int>()).Task + Environment.CurrentManagedThreadId;

        [GameCommand("release")]
        private static void Release(bool fails = false) => _ = fails ? Gate.TrySetException(new IOException("disk")) : Gate.TrySetResult(1000);

        [GameCommand("track")]
        private static void Track(string id) => Bridge.Track(id, (Gate = new TaskCompletionSource<int>()).Task);

        [GameCommand("refuse-later")]
        private static async Task RefuseLater() => await Task.Run(() => Bridge.Refuse("no room"));

        [GameCommand("blink")]
        private static IEnumerator Blink(bool throws = false)
        {
            IEnumerator Inner()
            {
                yield return null;
                if (throws) throw new FormatException("nested");
                Counter = 7;
                yield return null;
            }
            yield return Inner();
            Counter = 0;
        }

        [GameCommand("hang")]
        private static void Hang() => System.Threading.Thread.Sleep(Timeout.Infinite);

        [GameCommand("overflow")]
        private static int Overflow(int depth = 0) => Overflow(depth + 1) + 1;

        [GameCommand("exit")]
        private static void Exit() => Environment.Exit(3);

        [GameCommand("on-quit")]
        private static void OnQuit(string deed) => Farm.Quitting += deed == "hang" ? Hang : deed == "exit" ? (Action)Exit : () => Farm.Log("Error", "while quitting");

        [GameCommand("lines")]
        private static void AddLines()
        {
            Bridge.Command("double", "One line.", (int number) => number * 2);
            Bridge.Command("later", "", async () => await Task.Delay(1));
            Bridge.Command("no", "", () => false);
            Bridge.State("two", "", () => 2);
            Bridge.Predicate("yes", "", () => true);
        }
    }
}
