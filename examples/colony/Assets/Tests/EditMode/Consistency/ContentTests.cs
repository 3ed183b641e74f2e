using System.Collections.Generic;
using System.Linq;
using Colony.Simulation;
using NUnit.Framework;
using Playproof;

namespace Colony.Tests
{
    /// <summary>These read the content tables, so a new row is checked without a new test.</summary>
    [Category("Consistency")]
    public class ContentTests
    {
        private static readonly string[] KnownFromTheStart = { "hut", "farm", "sawpit" };

        private static IEnumerable<string> KindIds => BuildingKinds.All.Select(kind => kind.Id);

        [Test]
        public void IdsAreUnique()
        {
            ContentAssert.UniqueIds(KindIds.Concat(Technologies.All.Select(each => each.Id)).Concat(Incidents.All.Select(each => each.Id)));
        }

        [Test]
        public void EveryPrerequisiteExists()
        {
            ContentAssert.ReferencesExist(Technologies.All, each => each.Id, each => each.Prerequisites);
        }

        [Test]
        public void EveryTechnologyUnlocksABuildingThatWasLocked()
        {
            ContentAssert.ReferencesExist(Technologies.All, each => each.Id, each => new[] { each.Unlocks }, KindIds.Except(KnownFromTheStart));
        }

        [Test]
        public void EveryLockedBuildingHasOneGate()
        {
            ContentAssert.ExactlyOneGate(Technologies.All, each => each.Id, each => new[] { each.Unlocks }, gated: KindIds.Except(KnownFromTheStart));
        }

        [Test]
        public void NoTechnologyRequiresItself()
        {
            ContentAssert.NoCycles(Technologies.All, each => each.Id, each => each.Prerequisites);
        }

        [Test]
        public void EveryTechnologyCanBeReached()
        {
            ContentAssert.AllUnlockable(Technologies.All, each => each.Id, each => each.Prerequisites);
        }

        [Test]
        public void TheGoalNeedsEveryTechnology()
        {
            var last = Technologies.GateOf(BuildingKinds.Goal);
            ContentAssert.AllReachable(Technologies.All, each => each.Id, each => each.Prerequisites, roots: new[] { last.Id });
        }

        [Test]
        public void NothingIsFreeOrInstant()
        {
            var offers = BuildingKinds.All.Select(kind => (kind.Id, kind.Price, kind.Days))
                .Concat(Technologies.All.Select(technology => (technology.Id, technology.Price, technology.Days)));
            Assert.That(offers.Where(offer => offer.Days < 1 || default(Goods).Covers(offer.Price)), Is.Empty);
        }

        [Test]
        public void EachIncidentHasItsStatedChance()
        {
            var rolls = Enumerable.Range(0, 100).Select(Incidents.For).ToList();
            Assert.That(
                Incidents.All.Select(incident => rolls.Count(rolled => rolled == incident)),
                Is.EqualTo(Incidents.All.Select(incident => incident.Percent)));
        }
    }
}
