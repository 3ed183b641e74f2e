const lines = (headline, ...offenders) => [`${headline}:`, ...offenders].join("\n  ");
const unchecked = (cause) => `${cause}, so nothing was checked.`;
const count = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

/** `Rows("a:b,c", "b")` is an item a that refers to b and c, and an item b whose list is null. */
export const contentMembers = `
  class Row { public string Id; public string[] Refs; }
  class Deleted { public override bool Equals(object other) => other == null; public override int GetHashCode() => 0; }
  static Row[] Rows(params string[] rows) => rows.Select(row => row?.Split(':'))
    .Select(parts => parts == null ? null : new Row { Id = parts[0], Refs = parts.ElementAtOrDefault(1)?.Split(',') }).ToArray();
  static readonly Func<Row, string> Id = row => row.Id;
  static readonly Func<Row, string[]> Refs = row => row.Refs;
  static readonly Row[] Diamond = Rows("d:b,c", "b:a", "c:a,a", "a");
  static readonly int[] Long = Enumerable.Range(0, 100000).ToArray();
  static int[] Next(int id) => id + 1 < Long.Length ? new[] { id + 1 } : null;
  static IEnumerable<T> Once<T>(params T[] values) { var left = new Queue<T>(values); return values.TakeWhile(_ => left.Count > 0).Select(_ => left.Dequeue()); }`;

/** Each is a call of `ContentAssert` and the message that it fails with. One with no message passes. */
export const contentCases = {
  UniquePasses: ["UniqueIds(Diamond, Id)"],
  UniqueTellsCase: ['UniqueIds(new[] { "a", "A" })'],
  UniqueZeroIsAnId: ["UniqueIds(new[] { DayOfWeek.Sunday, DayOfWeek.Monday })"],
  UniqueListsAll: [
    'UniqueIds(Rows("a", "b", null, "a", " ", "b", "a").Append(new Row()), Id)',
    lines(
      "5 ids are missing or repeated",
      '"a" is at [0], [3], [6]',
      '"b" is at [1], [5]',
      "the item at [2] is null",
      "the item at [4] has no id",
      "the item at [7] has no id",
    ),
  ],
  UniqueDeletedAsset: [
    "UniqueIds(new[] { new Deleted() }, _ => 1)",
    lines("1 id is missing or repeated", "the item at [0] is null"),
  ],
  UniqueAllTheSame: [
    "UniqueIds(Long, _ => 7)",
    lines("1 id is missing or repeated", "7 is at [0], [1], [2], [3], [4] and 99995 more"),
  ],
  UniqueOddText: [
    `UniqueIds(Long.Take(2), _ => "{0}\\n" + new string('x', 200))`,
    lines("1 id is missing or repeated", `"{0}\\u000a${"x".repeat(96)}..." is at [0], [1]`),
  ],
  UniqueEmpty: ["UniqueIds(Rows(), Id)", unchecked("The catalogue is empty")],
  UniqueNull: ["UniqueIds((string[])null)", unchecked("The catalogue is empty")],

  ReferencesPass: ["ReferencesExist(Once(Diamond), Id, Refs)"],
  ReferencesOfAnotherType: ["ReferencesExist(Diamond, Id, row => new[] { row.Id.Length }, Once(1, 2))"],
  ReferencesDangle: [
    'ReferencesExist(Rows("a:b,x,x", "b:a ,"), Id, Refs)',
    lines("3 references lead to nothing", '"a" refers to "x"', '"b" refers to "a "', '"b" refers to ""'),
  ],
  ReferencesNullIsNoTarget: [
    'ReferencesExist(Rows("a"), Id, _ => new string[] { null }, new[] { "x", null })',
    lines("1 reference leads to nothing", '"a" refers to null'),
  ],
  ReferencesAreBounded: [
    "ReferencesExist(Long, id => id, _ => new[] { -1 })",
    lines("100000 references lead to nothing", ...count(20).map((id) => `${id} refers to -1`), "... and 99980 more"),
  ],
  ReferencesNone: ['ReferencesExist(Rows("a", "b"), Id, Refs)', unchecked("No item refers to anything")],
  ReferencesNoTargets: [
    "ReferencesExist(Diamond, Id, Refs, new string[0])",
    unchecked("There are no targets to refer to"),
  ],

  CyclesDiamondIsNone: ["NoCycles(Diamond, Id, Refs)"],
  CyclesLongChain: ["NoCycles(Long, id => id, Next)"],
  CyclesListsAll: [
    'NoCycles(Rows("tail:a", "a:b", "b:a,x", "self:self,self", "c:d", "d:e", "e:c,d,a"), Id, Refs)',
    lines("4 cycles", "a -> b -> a", "self -> self", "c -> d -> e -> c", "d -> e -> d"),
  ],
  CyclesLongRing: [
    "NoCycles(Long, id => id, id => Next(id) ?? new[] { 0 })",
    lines("1 cycle", [...count(15), "(99970 more)", ...count(15, 99985), 0].join(" -> ")),
  ],
  CyclesNoEdges: ['NoCycles(Rows("a:B", "b:A"), Id, Refs)', unchecked("No item refers to an item of this catalogue")],
  CyclesBehindARepeatedId: [
    'NoCycles(Rows("a:b", "b", "b:a"), Id, Refs)',
    lines("1 id is missing or repeated", '"b" is at [1], [2]'),
  ],

  ReachablePasses: ['AllReachable(Rows("a:b,c", "b:a,c", "c:x", "d:c"), Id, Refs, Once("a", "d"))'],
  ReachableLongChain: ["AllReachable(Long, id => id, Next, new[] { 0 })"],
  ReachableIsland: [
    'AllReachable(Rows("a:b", "b", "c:d,a", "d:c"), Id, Refs, new[] { "a" })',
    lines("2 items cannot be reached", '"c"', '"d"'),
  ],
  ReachableUnknownRoot: [
    'AllReachable(Diamond, Id, Refs, new[] { "d", "x", null })',
    lines("2 roots are not in the catalogue", '"x"', "null"),
  ],
  ReachableNoRoots: ["AllReachable(Diamond, Id, Refs, new string[0])", unchecked("There are no roots to start from")],
  ReachableOnlyRoots: ["AllReachable(Diamond, Id, Refs, Diamond.Select(Id))", unchecked("Every item is a root")],

  UnlockablePasses: ["AllUnlockable(Diamond, Id, Refs)"],
  UnlockableLongChain: ["AllUnlockable(Long, id => id, Next)"],
  UnlockableNeedsAll: [
    'AllUnlockable(Rows("a", "b:a,c", "c:b", "d:a,x"), Id, Refs)',
    lines(
      "3 items can never be unlocked",
      '"b" waits for "c"',
      '"c" waits for "b"',
      '"d" waits for "x" (not in the catalogue)',
    ),
  ],
  UnlockableNoRoot: [
    'AllUnlockable(Rows("a:a"), Id, Refs)',
    lines("1 item can never be unlocked, since there is no root that requires nothing", '"a" waits for "a"'),
  ],
  UnlockableAllFree: ['AllUnlockable(Rows("a"), Id, Refs)', unchecked("No item requires anything")],

  GatePasses: ['ExactlyOneGate(Rows("a:x,x", "b:y,other", "c"), Id, Refs, Once("x", "y"))'],
  GateNoneOrTwo: [
    'ExactlyOneGate(Rows("a:x,y", "b:y,"), Id, Refs, new[] { "x", "y", "z", "", null })',
    lines(
      "4 things do not have exactly one gate",
      '"y" has 2: "a", "b"',
      '"z" has none',
      '"" has none',
      "null has none",
    ),
  ],
  GateNothingGated: ["ExactlyOneGate(Diamond, Id, Refs, new string[0])", unchecked("Nothing is gated")],
};
