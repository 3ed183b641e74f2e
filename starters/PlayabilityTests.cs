using System;
using System.Linq;
using NUnit.Framework;

namespace GameTests
{
    /// <summary>Is it still a game? Scripted players play it to the end, and their results must stay within a band.</summary>
    [Category("Playability")]
    public class PlayabilityTests
    {
        private const int Games = 20;

        // FILL IN: start a game from the seed, play it for a limited number of turns, and say whether it was won.
        private static bool SensiblePlayerWins(int seed) => throw new NotImplementedException();
        private static bool IdlePlayerWins(int seed) => throw new NotImplementedException();

        [Test]
        [Ignore("Fill in SensiblePlayerWins, then remove [Ignore].")]
        public void ASensiblePlayerUsuallyWins()
        {
            Assert.That(Enumerable.Range(1, Games).Count(SensiblePlayerWins), Is.GreaterThan(Games / 2), $"Wins in {Games} games");
        }

        [Test]
        [Ignore("Fill in IdlePlayerWins, then remove [Ignore].")]
        public void DoingNothingLoses()
        {
            Assert.That(Enumerable.Range(1, Games).Where(IdlePlayerWins).ToList(), Is.Empty, "Seeds that are won by doing nothing");
        }
    }
}
