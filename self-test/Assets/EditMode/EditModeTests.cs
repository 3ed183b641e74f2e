using System.Collections;
using System.IO;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

// `playproof doctor --editor` runs these in a scratch project, and knows how each must end.
namespace SelfTest
{
    public class Verdicts
    {
        [Test]
        public void Passes() => Object.DestroyImmediate(new GameObject());

        [Test]
        public void Fails() => Assert.Fail("On purpose: <é> & \"quotes\"");

        [Test, Ignore("On purpose")]
        public void IsIgnored() { }

        [Test, Explicit]
        public void IsExplicit() => File.WriteAllText("unselected-test-ran", "");

        [TestCase("a;b \"é\" (.*)")]
        [TestCase("a", Category = "Unselected")]
        public void IsSelectedByName(string text)
        {
            if (text == "a") File.WriteAllText("unselected-test-ran", "");
        }
    }

    public class Reloads
    {
        [UnityTest]
        public IEnumerator SurvivesPlayMode()
        {
            yield return new EnterPlayMode();
            Assert.IsTrue(Application.isPlaying);
            yield return new ExitPlayMode();
        }
    }

    public class Saves
    {
        [Test]
        public void FindsNoneAndLeavesSome()
        {
            // The folder's name is new for each self-test, so only an earlier run of this one can have left these.
            var name = Path.GetFileName(Path.GetDirectoryName(Application.dataPath));
            var file = Path.Combine(Application.persistentDataPath, name);
            Assert.IsFalse(File.Exists(file), $"The run before this one left {file}.");
            Assert.IsFalse(PlayerPrefs.HasKey(name), "The run before this one left a PlayerPrefs key.");
            File.WriteAllText(file, "save");
            PlayerPrefs.SetString(name, "pref");
            PlayerPrefs.Save();
        }
    }
}
