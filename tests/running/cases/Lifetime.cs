using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using NUnit.Framework;
using UnityEngine;

public class Endless
{
    [Test] public void First() { }

    [Test]
    public void Loop()
    {
        if (Environment.OSVersion.Platform == PlatformID.Unix) Process.Start("sleep", "600");
        File.WriteAllText(Path.Combine(Application.persistentDataPath, "save"), "");
        File.WriteAllText(Environment.GetEnvironmentVariable("LOOPING"), "");
        // A test that has to wait for seconds leaves the processor to the others.
        if (Environment.GetEnvironmentVariable("NAPS") != null) while (true) Thread.Sleep(1);
        while (true) { }
    }

    [Test] public void Next() { }
}

public class Concurrent
{
    [Test]
    public void KeepsItsOwnSaves()
    {
        string self = Environment.GetEnvironmentVariable("SELF"), other = Environment.GetEnvironmentVariable("OTHER");
        var save = Path.Combine(Application.persistentDataPath, "save");
        File.WriteAllText(save, self);
        PlayerPrefs.SetString("run", self);
        File.WriteAllText(self, "");
        while (!File.Exists(other)) Thread.Sleep(10);
        Assert.AreEqual((self, self), (File.ReadAllText(save), PlayerPrefs.GetString("run")));
    }

    [Test] public void Fails() => Assert.Fail();
}
