using System;
using System.Collections;
using NUnit.Framework;
using UnityEngine.TestTools;

namespace GameTests
{
    /// <summary>Proven rules can still sit behind an empty screen. These check that the two are connected.</summary>
    [Category("Wiring")]
    public class WiringTests
    {
        // FILL IN: a scene of the build's scene list.
        private const string SceneName = "";

        // FILL IN: one value, such as the gold, as the screen shows it and as the game holds it.
        private static string OnScreen() => throw new NotImplementedException();
        private static string InGame() => throw new NotImplementedException();

        // FILL IN: change that value through the game's rules, and through a button.
        private static void ChangeTheGame() => throw new NotImplementedException();
        private static void PressTheButton() => throw new NotImplementedException();

        [UnityTest]
        [Ignore("Fill in SceneName and OnScreen, then remove [Ignore].")]
        public IEnumerator TheScreenOpensAndShowsSomething()
        {
            yield return OpenScene();
            Assert.That(OnScreen(), Is.Not.Null.And.Not.Empty);
        }

        [UnityTest]
        [Ignore("Fill in SceneName, OnScreen and ChangeTheGame, then remove [Ignore].")]
        public IEnumerator AChangeInTheGameReachesTheScreen() => Changes(ChangeTheGame, OnScreen);

        [UnityTest]
        [Ignore("Fill in SceneName, InGame and PressTheButton, then remove [Ignore].")]
        public IEnumerator APressedButtonReachesTheGame() => Changes(PressTheButton, InGame);

        private static IEnumerator Changes(System.Action act, Func<string> read)
        {
            yield return OpenScene();
            var before = read();
            yield return null;
            Assert.That(read(), Is.EqualTo(before), "Choose a value that does not change by itself");
            act();
            yield return null;
            Assert.That(read(), Is.Not.EqualTo(before));
        }

        private static IEnumerator OpenScene()
        {
            // In full, since many games have a SceneManager of their own.
            yield return UnityEngine.SceneManagement.SceneManager.LoadSceneAsync(SceneName);
            yield return null;
        }
    }
}
