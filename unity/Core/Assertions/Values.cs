#nullable enable
namespace Playproof.Assertions
{
    /// <summary>Tells an absent value as Unity stores one.</summary>
    internal static class Values
    {
        /// <summary>A reference to a deleted asset is an object that only says that it equals null.</summary>
        public static bool IsNull<T>(T value) => value is null || (!value.GetType().IsValueType && value.Equals(null));

        /// <summary>Unity saves a null string as an empty one.</summary>
        public static bool IsMissing<T>(T id) => IsNull(id) || (id is string text && text.Trim().Length == 0);
    }
}
