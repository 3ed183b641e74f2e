using System;
using NUnit.Framework;

namespace GameTests
{
    // FILL IN: the class that holds your game's state.
    using State = System.Object;

    /// <summary>Does a save bring the same game back, today and after the next update?</summary>
    [Category("Persistence")]
    public class PersistenceTests
    {
        // FILL IN: a new game, and one in which everything that is saved has changed.
        private static State NewGame() => throw new NotImplementedException();
        private static State PlayedGame() => throw new NotImplementedException();

        // FILL IN: your own saving and loading, to and from text, so that no real save is touched.
        private static string Save(State game) => throw new NotImplementedException();
        private static State Load(string save) => throw new NotImplementedException();

        // FILL IN: all that a player would miss, such as $"{game.Day} {game.Gold}". Do not use Save: it cannot see what it forgets.
        private static string Describe(State game) => throw new NotImplementedException();

        [Test]
        [Ignore("Fill in State and the five methods, then remove [Ignore].")]
        public void ASaveSurvivesARoundTrip()
        {
            var game = PlayedGame();
            var before = Describe(game);
            var save = Save(game);
            Assert.That(Describe(NewGame()), Is.Not.EqualTo(before), "A played game must differ from a new one");
            Assert.That(Describe(Load(save)), Is.EqualTo(before));
        }

        // FILL IN: a save of today's version, and what Describe says of it. Add a case for each release, and change none.
        [TestCase("a save", "its description")]
        [Ignore("Paste a save into [TestCase], then remove [Ignore].")]
        public void AnOldSaveStillLoads(string save, string description)
        {
            Assert.That(Describe(Load(save)), Is.EqualTo(description));
        }
    }
}
