using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using NUnit.Framework;
using UnityEngine;

public static class Fatal
{
    public static int Recurse(int depth) => Recurse(depth + 1) + Recurse(depth + 2);
    public static void After(int milliseconds, Action work) => new Thread(() => { Thread.Sleep(milliseconds); work(); }).Start();
}

public class CrashingTests
{
    bool isOpen;
    [OneTimeSetUp] public void Open() => isOpen = true;
    [Test] public void Before() { } // => passed
    [Test, Timeout(200)] public void EndlessLoop() { while (true) { } } // => failed: Timeout value of 200 ms was exceeded
    [Test] public void Exit() => Environment.Exit(0); // => failed/Error: Environment.Exit(0)
    [Test] public void FailFast() => Environment.FailFast("giving up"); // => failed/Error: giving up
    [Test] public void Overflow() => Fatal.Recurse(0); // => failed/Error: StackOverflowException
    [Test] public void RunawayArrays() { for (var kept = new List<byte[]>(); ;) kept.Add(new byte[1 << 20]); } // => failed/Error: ran out of memory
    static readonly LinkedList<int> Kept = new LinkedList<int>();
    [Test] public void RunawayStatic() { while (true) Kept.AddLast(0); } // => failed/Error: ran out of memory
    [Test] public void ThrowsOnThread() { Fatal.After(0, () => throw new IOException("far")); Thread.Sleep(60000); } // => failed/Error: far
    [Test] public void Ultimately() => Assert.That(isOpen); // => passed
}

public class CrashingSource
{
    static int[] Overflows() => new[] { Fatal.Recurse(0) };
    static int[] Exits() { Environment.Exit(4); return null; }
    [TestCaseSource(nameof(Overflows))] public void Overflow(int value) { } // => failed/Error: While its tests were being listed: System.StackOverflowException
    [TestCaseSource(nameof(Exits))] public void Exit(int value) { } // => failed/Error: Environment.Exit(4)
    [Test] public void Neighbour() { } // => passed
}

[TestFixtureSource(nameof(Exits))]
public class CrashingFixtureSource
{
    static int[] Exits() { Environment.Exit(5); return null; }
    [Test] public void Test() { } // => failed/Error: Environment.Exit(5)
}

public class CrashingOneTimeSetUp
{
    [OneTimeSetUp] public void Open() => Environment.Exit(6);
    [Test] public void A() { } // => failed/Error: OneTimeSetUp: The process exited with code 6
    [Test] public void B() { } // => failed/Error: OneTimeSetUp: The process exited with code 6
}

public class CrashingOneTimeTearDown
{
    [OneTimeTearDown] public void Close() => Environment.Exit(7);
    [Test] public void Test() { } // => passed
}

public static class CrashingHook
{
    [UnityEditor.InitializeOnLoadMethod] static void Start() => Environment.Exit(8);
}

public class LeftoverThreads
{
    [Test] public void A() => Fatal.After(100, () => throw new IOException("late")); // => failed/Error: IOException : late
    [Test] public void AfterA() => Thread.Sleep(400); // => passed
    [Test] public void B() => Fatal.After(100, () => Environment.Exit(9)); // => failed/Error: Environment.Exit(9)
    [Test] public void BehindB() => Thread.Sleep(400); // => passed
    [Test] public void NeverEnds() => Fatal.After(Timeout.Infinite, null); // => passed
}

public class Messy
{
    static readonly string Megabyte = new string('x', 1 << 20);
    static string[] Wanders() { Directory.SetCurrentDirectory("Assets"); return new[] { "" }; }
    static string[] Looks() => Directory.GetFiles("ProjectSettings");

    [TestCaseSource(nameof(Wanders))] public void ChangesDirectory(string _) => Directory.SetCurrentDirectory("Assets"); // => passed
    [TestCaseSource(nameof(Looks))] public void FindsTheRoot(string file) => FileAssert.Exists(file); // => passed
    [Test] public void PrintsAGigabyte() { for (var i = 0; i < 1024; i++) Console.WriteLine(Megabyte); } // => passed
    [Test] public void PrintsToTheContext() { for (var i = 0; i < 1024; i++) TestContext.WriteLine(Megabyte); } // => passed
    [Test] public void LogsMoreThanTheHeap() { for (var i = 0; i < 128; i++) Debug.Log(Megabyte + i); } // => passed
    [Test] public void LogsMoreThanTheHeapAndAnError() { LogsMoreThanTheHeap(); Debug.LogError("last"); } // => failed: '[Error] last'
    [Test] public void FailsAtLength() => Assert.Fail(Megabyte); // => failed: (cut short)
    [Test] public void FailsInBrokenText() => Assert.Fail("a\ud800\0b"); // => failed
    [Test] public void ReadsInput() => Assert.IsNull(Console.ReadLine()); // => passed
    [Test] public void RedirectsTheConsole() => Console.SetOut(TextWriter.Null); // => passed
    [Test] public void Speaks() => Console.Write("heard"); // => passed
    [Test] public void ThrowsWithNoMessage() => throw new Mute(); // => failed/Error
    class Mute : Exception { public override string Message => throw new IOException(); public override string StackTrace => throw new IOException(); }
    [Test]
    public void WritesToTheStreams() // => passed
    {
        foreach (var stream in new[] { Console.OpenStandardOutput(), Console.OpenStandardError() })
        {
            for (var i = 0; i < 16; i++) stream.Write(new byte[1 << 20], 0, 1 << 20);
        }
    }
}
