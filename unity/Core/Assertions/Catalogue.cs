#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Playproof.Assertions.Wording;

namespace Playproof.Assertions
{
    /// <summary>Items by id, in the order given. Making one fails the test unless each item has an id of its own.</summary>
    internal sealed class Catalogue<TItem, TId> where TId : notnull
    {
        private readonly List<TItem> items;
        private readonly Dictionary<TId, int> indexOf;

        public Catalogue(IEnumerable<TItem> source, Func<TItem, TId> id)
        {
            items = Failures.RequireSome(source, "The catalogue is empty");
            Ids = items.Select(item => Values.IsNull(item) ? default! : id(item)).ToList();
            var places = Indices.Where(index => !Values.IsNull(items[index]) && !Values.IsMissing(Ids[index])).ToLookup(index => Ids[index]);

            var faults = new Failures("id is missing or repeated", "ids are missing or repeated");
            foreach (var index in Indices)
            {
                if (Values.IsNull(items[index])) faults.Add(() => $"the item at [{index}] is null");
                else if (Values.IsMissing(Ids[index])) faults.Add(() => $"the item at [{index}] has no id");
                else if (places[Ids[index]].First() == index && places[Ids[index]].Count() > 1)
                {
                    faults.Add(() => $"{Quoted(Ids[index])} is at {SomeOf(places[Ids[index]].Select(place => $"[{place}]"))}");
                }
            }
            faults.ThrowIfAny();
            indexOf = Indices.ToDictionary(index => Ids[index]);
        }

        public List<TId> Ids { get; }
        public int Count => items.Count;
        public IEnumerable<int> Indices => Enumerable.Range(0, Count);

        public bool Has(TId id) => !Values.IsMissing(id) && indexOf.ContainsKey(id);

        public int IndexOf(TId id) => indexOf[id];

        /// <summary>What each item refers to, with no repeats.</summary>
        public TTarget[][] Read<TTarget>(Func<TItem, IEnumerable<TTarget>?> references) =>
            items.Select(item => references(item)?.Distinct().ToArray() ?? Array.Empty<TTarget>()).ToArray();

        /// <summary>The references that stay within the catalogue, as indices.</summary>
        public int[][] Edges(TId[][] references) => references.Select(ids => ids.Where(Has).Select(IndexOf).ToArray()).ToArray();
    }
}
