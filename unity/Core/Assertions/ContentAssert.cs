#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Playproof.Assertions;
using static Playproof.Assertions.Wording;

namespace Playproof
{
    /// <summary>
    /// NUnit assertions over a game's content. Each fails if its catalogue is empty, has a null item or has a missing
    /// or repeated id, and if it finds nothing to check. A null list of references counts as an empty one.
    /// </summary>
    public static class ContentAssert
    {
        /// <summary>Every item has an id, and no two have the same.</summary>
        public static void UniqueIds<TItem, TId>(IEnumerable<TItem> items, Func<TItem, TId> id) where TId : notnull =>
            _ = new Catalogue<TItem, TId>(items, id);

        /// <summary>No id is missing or repeated. Join the ids of several catalogues to check them as one.</summary>
        /// <remarks>The constraint keeps a list of items, which would always pass, from being taken for one of ids.</remarks>
        public static void UniqueIds<TId>(IEnumerable<TId> ids) where TId : IComparable => UniqueIds(ids, id => id);

        /// <summary>Every reference is the id of an item of the same catalogue.</summary>
        public static void ReferencesExist<TItem, TId>(IEnumerable<TItem> items, Func<TItem, TId> id, Func<TItem, IEnumerable<TId>?> references)
            where TId : notnull
        {
            var catalogue = new Catalogue<TItem, TId>(items, id);
            RequireTargets(catalogue, references, catalogue.Ids);
        }

        /// <summary>Every reference is one of <paramref name="targets"/>, such as the ids of another catalogue.</summary>
        public static void ReferencesExist<TItem, TId, TTarget>(
            IEnumerable<TItem> items, Func<TItem, TId> id, Func<TItem, IEnumerable<TTarget>?> references, IEnumerable<TTarget> targets)
            where TId : notnull =>
            RequireTargets(new Catalogue<TItem, TId>(items, id), references, Failures.RequireSome(targets, "There are no targets to refer to"));

        /// <summary>No item leads back to itself. A reference to anything outside the catalogue is not followed.</summary>
        public static void NoCycles<TItem, TId>(IEnumerable<TItem> items, Func<TItem, TId> id, Func<TItem, IEnumerable<TId>?> references)
            where TId : notnull
        {
            var catalogue = new Catalogue<TItem, TId>(items, id);
            var edges = catalogue.Edges(catalogue.Read(references));
            if (edges.All(targets => targets.Length == 0)) throw Failures.NothingChecked("No item refers to an item of this catalogue");
            var cycles = new Failures("cycle", "cycles");
            Graph.FindCycles(edges, (path, start) => cycles.Add(() => Cycle(path.Count - start, step => catalogue.Ids[path[start + step]])));
            cycles.ThrowIfAny();
        }

        /// <summary>Every item is at the end of some path from one of <paramref name="roots"/>, as rooms or lines of a dialogue are.</summary>
        public static void AllReachable<TItem, TId>(
            IEnumerable<TItem> items, Func<TItem, TId> id, Func<TItem, IEnumerable<TId>?> leadsTo, IEnumerable<TId> roots)
            where TId : notnull
        {
            var catalogue = new Catalogue<TItem, TId>(items, id);
            var starts = Failures.RequireSome(roots, "There are no roots to start from").Distinct().ToList();
            var unknown = new Failures("root is not in the catalogue", "roots are not in the catalogue");
            foreach (var root in starts.Where(root => !catalogue.Has(root))) unknown.Add(() => Quoted(root));
            unknown.ThrowIfAny();
            if (starts.Count == catalogue.Count) throw Failures.NothingChecked("Every item is a root");

            var waits = Enumerable.Repeat(1, catalogue.Count).ToArray();
            foreach (var root in starts) waits[catalogue.IndexOf(root)] = 0;
            var reached = Graph.Spread(catalogue.Edges(catalogue.Read(leadsTo)), waits);
            var lost = new Failures("item cannot be reached", "items cannot be reached");
            foreach (var index in catalogue.Indices.Where(index => !reached[index])) lost.Add(() => Quoted(catalogue.Ids[index]));
            lost.ThrowIfAny();
        }

        /// <summary>Every item can be had, where each needs all that it requires, as in a research tree. The roots are those that require nothing.</summary>
        public static void AllUnlockable<TItem, TId>(IEnumerable<TItem> items, Func<TItem, TId> id, Func<TItem, IEnumerable<TId>?> requires)
            where TId : notnull
        {
            var catalogue = new Catalogue<TItem, TId>(items, id);
            var needs = catalogue.Read(requires);
            if (needs.All(each => each.Length == 0)) throw Failures.NothingChecked("No item requires anything");

            var reached = Graph.Spread(Graph.Reversed(catalogue.Edges(needs)), needs.Select(each => each.Length).ToArray());
            var cause = needs.Any(each => each.Length == 0) ? "" : ", since there is no root that requires nothing";
            var locked = new Failures($"item can never be unlocked{cause}", $"items can never be unlocked{cause}");
            foreach (var index in catalogue.Indices.Where(index => !reached[index]))
            {
                var blockers = needs[index].Where(need => !catalogue.Has(need) || !reached[catalogue.IndexOf(need)])
                    .Select(need => catalogue.Has(need) ? Quoted(need) : $"{Quoted(need)} (not in the catalogue)");
                locked.Add(() => $"{Quoted(catalogue.Ids[index])} waits for {SomeOf(blockers)}");
            }
            locked.ThrowIfAny();
        }

        /// <summary>Each of <paramref name="gated"/> is opened by one of <paramref name="gates"/>, and by no other.</summary>
        public static void ExactlyOneGate<TGate, TId, TGated>(
            IEnumerable<TGate> gates, Func<TGate, TId> id, Func<TGate, IEnumerable<TGated>?> opens, IEnumerable<TGated> gated)
            where TId : notnull
        {
            var catalogue = new Catalogue<TGate, TId>(gates, id);
            var gatesOf = catalogue.Read(opens)
                .SelectMany((things, index) => things.Where(thing => !Values.IsMissing(thing)).Select(thing => (thing, gate: catalogue.Ids[index])))
                .ToLookup(pair => pair.thing, pair => Quoted(pair.gate));
            var wrong = new Failures("thing does not have exactly one gate", "things do not have exactly one gate");
            foreach (var thing in Failures.RequireSome(gated, "Nothing is gated").Distinct())
            {
                var count = gatesOf[thing].Count();
                if (count != 1) wrong.Add(() => $"{Quoted(thing)} has {(count == 0 ? "none" : $"{count}: {SomeOf(gatesOf[thing])}")}");
            }
            wrong.ThrowIfAny();
        }

        private static void RequireTargets<TItem, TId, TTarget>(
            Catalogue<TItem, TId> catalogue, Func<TItem, IEnumerable<TTarget>?> references, IEnumerable<TTarget> targets)
            where TId : notnull
        {
            var known = new HashSet<TTarget>(targets.Where(target => !Values.IsMissing(target)));
            var lists = catalogue.Read(references);
            if (lists.All(list => list.Length == 0)) throw Failures.NothingChecked("No item refers to anything");
            var dangling = new Failures("reference leads to nothing", "references lead to nothing");
            foreach (var index in catalogue.Indices)
            {
                foreach (var target in lists[index].Where(target => !known.Contains(target)))
                {
                    dangling.Add(() => $"{Quoted(catalogue.Ids[index])} refers to {Quoted(target)}");
                }
            }
            dangling.ThrowIfAny();
        }
    }
}
