using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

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
        public void IdsAreUnique()
        {
            var ids = Catalogue().Select(item => item.Id).ToList();
            Assert.That(ids, Is.Not.Empty, "The catalogue is empty");
            Assert.That(ids.GroupBy(id => id).Where(same => same.Count() > 1).Select(same => same.Key), Is.Empty, "Repeated ids");
        }

        [Test]
        [Ignore("Fill in Catalogue, then remove [Ignore].")]
        public void EveryReferenceExists()
        {
            var references = Catalogue().SelectMany(item => item.Requires).ToList();
            Assert.That(references, Is.Not.Empty, "No item refers to anything");
            Assert.That(references.Except(Catalogue().Select(item => item.Id)), Is.Empty, "Unknown ids");
        }
    }
}
