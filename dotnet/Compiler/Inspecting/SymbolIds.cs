using System.Collections.Concurrent;

namespace Playproof.Compiler;

/// <summary>The names by which facts refer to types and members.</summary>
internal sealed class SymbolIds
{
    public const string ArrayElement = "System.Array.get_Item";

    /// <summary>A step to a new collection that holds the value.</summary>
    public const string Collected = "?.Collected";

    /// <summary>A step to a new collection that holds the value's elements.</summary>
    public const string Copied = "?.Clone";

    private readonly ConcurrentDictionary<ISymbol, string> known = new(SymbolEqualityComparer.Default);
    private readonly ConcurrentDictionary<ISymbol, bool> conditional = new(SymbolEqualityComparer.Default);

    public static string Unresolved(string name) => $"?.{name}";

    public static bool IsInProject(ISymbol symbol) => symbol.OriginalDefinition.Locations is [{ IsInSource: true }, ..] && symbol.ContainingType?.IsTupleType != true;

    /// <summary>Whether another build may lack the member. What overrides has something to fall back on.</summary>
    public bool IsConditional(ISymbol member) =>
        conditional.GetOrAdd(member.OriginalDefinition, static each => !each.IsOverride && each.Locations.Any(Preprocessing.IsInsideIf));

    public string Of(ISymbol symbol) =>
        known.GetOrAdd(((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition, static each => each switch
        {
            IMethodSymbol method when IsInProject(method) => $"{method.DottedName()}({string.Join(',', method.Parameters.Select(parameter => parameter.Type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat)))})",
            IPropertySymbol { IsIndexer: true } indexer when !IsInProject(indexer) => $"{indexer.ContainingType.DottedName()}.get_Item",
            _ => each.DottedName(),
        });

    /// <summary>The named types that a value of this type can hold: itself, and its type arguments and elements.</summary>
    public IEnumerable<string> HeldBy(ITypeSymbol? type) => type switch
    {
        IArrayTypeSymbol array => HeldBy(array.ElementType),
        INamedTypeSymbol { TypeKind: not TypeKind.Delegate, SpecialType: not SpecialType.System_Void } named => named.TypeArguments.SelectMany(HeldBy).Prepend(Of(named)),
        _ => [],
    };
}
