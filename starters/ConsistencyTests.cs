using System;
using System.Collections.Generic;
using NUnit.Framework;
using Playproof;

namespace GameTests
{
    /// <summary>Is the content coherent? These read a catalogue, so a new row is checked without a new test.</summary>
    [Category("Consistency")]
    public class ConsistencyTests
    {
        // FILL IN: a catalogue of your game, such as Technologies.All.Select(each => (each.Id, each.Prerequisites.ToArray()))
        private static IEnumerable<(string Id, string[] Requires)> Catalogue() => throw new NotImplementedException();

        [Test]
        [Ignore("Fill in Catalogue, then remove [Ignore].")]
        public void IdsAreUnique() => ContentAssert.UniqueIds(Catalogue(), item => item.Id);

        [Test]
        [Ignore("Fill in Catalogue, then remove [Ignore].")]
        public void EveryReferenceExists() => ContentAssert.ReferencesExist(Catalogue(), item => item.Id, item => item.Requires);

        [Test]
        [Ignore("Fill in Catalogue, then remove [Ignore].")]
        public void NothingRequiresItself() => ContentAssert.NoCycles(Catalogue(), item => item.Id, item => item.Requires);

        // ContentAssert also has AllReachable, AllUnlockable and ExactlyOneGate.
    }
}
