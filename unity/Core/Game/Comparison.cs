#nullable enable
using System;
using System.Globalization;
using System.Linq;

namespace Playproof.Core.Game
{
    internal static class Comparison
    {
        /// <summary>Values of different kinds are an error. They are never equal, so != would always pass.</summary>
        public static bool Holds(object? actual, Predicate predicate)
        {
            var (relation, wanted) = (predicate.Relation, predicate.Value);
            var isOrdering = relation is not (Relation.Equal or Relation.Unequal);
            if (actual == null && wanted != null) throw new BridgeException(Outcome.Unavailable, $"{predicate.Name} is null.");
            // A double would take it for its neighbours.
            if (!isOrdering && actual is long or ulong && Fields.TryLeaf(actual, out var digits) && digits is string) actual = digits;
            if (IsNumber(actual) && wanted is double number) return Orders(relation, actual is float single ? single : Convert.ToDouble(actual, CultureInfo.InvariantCulture), actual is float ? (float)number : number);
            bool? isEqual = (actual, wanted) switch
            {
                (_, null) => actual == null,
                (bool left, bool right) => left == right,
                (Enum left, string right) when Enum.GetNames(left.GetType()).Contains(right, StringComparer.OrdinalIgnoreCase) => right.Equals(left.ToString(), StringComparison.OrdinalIgnoreCase),
                (not Enum, string right) when !IsNumber(actual) && Fields.TryLeaf(actual, out var leaf) && leaf is string left => left == right,
                _ => null,
            };
            if (isEqual != null && !isOrdering) return isEqual == (relation == Relation.Equal);
            var kind = actual == null ? "null" : Member.NameOf(actual.GetType());
            throw new BridgeException(Outcome.Invalid, $"{predicate.Name} is {kind}, which cannot be compared so with {JsonWriter.Write(wanted)}.");
        }

        private static bool IsNumber(object? value) => value is byte or sbyte or short or ushort or int or uint or long or ulong or float or double or decimal;

        private static bool Orders(string? relation, double left, double right) => relation switch
        {
            Relation.Equal => left == right,
            Relation.Unequal => left != right,
            Relation.Less => left < right,
            Relation.AtMost => left <= right,
            Relation.Greater => left > right,
            _ => left >= right,
        };
    }
}
