using System.Collections;
using System.IO;
using Colony.Game;
using NUnit.Framework;
using Playproof.Testing;
using UnityEngine;
using UnityEngine.TestTools;

namespace Colony.Tests
{
    /// <summary>A proven simulation can still sit behind an empty screen. These check that the two are connected.</summary>
    [Category("Wiring")]
    public class WiringTests : PlayModeTest
    {
        protected override IEnumerator StartSession()
        {
            // The game starts itself as Play Mode begins, on the developer's own save.
            if (Object.FindAnyObjectByType<ColonyGame>() is { } earlier) Object.DestroyImmediate(earlier.gameObject);
            var emptySlot = new SaveSlot(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
            ColonyGame.Launch(new GameSession(emptySlot, seed: 1));
            yield return Driver.WaitForText("End day");
        }

        [UnityTest]
        public IEnumerator TheScreenOpensAndShowsDayOne()
        {
            yield return Driver.WaitForText("Day 1,");
        }

        [UnityTest]
        public IEnumerator AChangeInTheSimulationReachesTheScreen()
        {
            Assert.That(Driver.Texts, Has.None.Contains("Farm: 3 days left"));
            yield return Driver.Cmd("build farm");
            yield return Driver.WaitForText("Farm: 3 days left");
        }

        [UnityTest]
        public IEnumerator APressedButtonReachesTheSimulation()
        {
            yield return Driver.Click("end-day");
            Assert.That(Driver.State<int>("world.Day"), Is.EqualTo(2));
        }
    }
}
