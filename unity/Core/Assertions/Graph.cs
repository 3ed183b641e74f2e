#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Playproof.Assertions
{
    /// <summary>Walks nodes that are numbered from 0. Nothing recurses, since a chain may be longer than the stack is deep.</summary>
    internal static class Graph
    {
        /// <summary>Reports each edge that closes a cycle, as the path so far and the place in it to which the edge returns.</summary>
        public static void FindCycles(int[][] edges, Action<IReadOnlyList<int>, int> report)
        {
            const int Unseen = -1, Done = -2;
            var placeInPath = Enumerable.Repeat(Unseen, edges.Length).ToArray();
            var followed = new int[edges.Length];
            var path = new List<int>();
            void Enter(int node)
            {
                placeInPath[node] = path.Count;
                path.Add(node);
            }

            for (var first = 0; first < edges.Length; first++)
            {
                if (placeInPath[first] == Unseen) Enter(first);
                while (path.Count > 0)
                {
                    var node = path[path.Count - 1];
                    if (followed[node] == edges[node].Length)
                    {
                        placeInPath[node] = Done;
                        path.RemoveAt(path.Count - 1);
                        continue;
                    }
                    var next = edges[node][followed[node]++];
                    if (placeInPath[next] == Unseen) Enter(next);
                    else if (placeInPath[next] != Done) report(path, placeInPath[next]);
                }
            }
        }

        /// <summary>Which nodes are reached, where each waits for so many edges from nodes that are. It uses <paramref name="waits"/> up.</summary>
        public static bool[] Spread(int[][] edges, int[] waits)
        {
            var open = new Stack<int>(Enumerable.Range(0, edges.Length).Where(node => waits[node] == 0));
            while (open.Count > 0)
            {
                foreach (var next in edges[open.Pop()])
                {
                    if (--waits[next] == 0) open.Push(next);
                }
            }
            return waits.Select(left => left <= 0).ToArray();
        }

        public static int[][] Reversed(int[][] edges)
        {
            var sources = edges.SelectMany((targets, from) => targets.Select(to => (from, to))).ToLookup(edge => edge.to, edge => edge.from);
            return edges.Select((_, node) => sources[node].ToArray()).ToArray();
        }
    }
}
