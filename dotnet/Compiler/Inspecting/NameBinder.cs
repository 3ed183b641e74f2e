namespace Playproof.Compiler;

/// <summary>One file's semantic model, with the compiler's best guess where an absent type keeps a name from binding.</summary>
internal sealed class NameBinder(SemanticModel model, SymbolIds ids)
{
    public SemanticModel Model => model;
    public SymbolIds Ids => ids;

    public ISymbol? SymbolOf(SyntaxNode node)
    {
        var info = model.GetSymbolInfo(node);
        var symbol = info.Symbol ?? BestOf(info.CandidateSymbols, node);
        return symbol is ITypeSymbol { TypeKind: TypeKind.Error } ? null : symbol;
    }

    /// <summary>Whether a holder of the value can change what another holder sees.</summary>
    public bool IsShared(ExpressionSyntax value) =>
        model.GetTypeInfo(value).Type is { IsValueType: false, SpecialType: not SpecialType.System_String, TypeKind: not TypeKind.Delegate };

    /// <summary>The expression before the dot, which for <c>a?.b</c> is not the name's neighbour.</summary>
    public static ExpressionSyntax? ReceiverOf(ExpressionSyntax access) => access switch
    {
        MemberAccessExpressionSyntax member => member.Expression,
        ElementAccessExpressionSyntax element => element.Expression,
        MemberBindingExpressionSyntax or ElementBindingExpressionSyntax =>
            access.Ancestors().OfType<ConditionalAccessExpressionSyntax>().First(each => each.WhenNotNull.Span.Contains(access.Span)).Expression,
        _ => null,
    };

    public static string LastName(ExpressionSyntax access) => access switch
    {
        MemberAccessExpressionSyntax member => member.Name.Identifier.ValueText,
        MemberBindingExpressionSyntax binding => binding.Name.Identifier.ValueText,
        SimpleNameSyntax name => name.Identifier.ValueText,
        _ => "",
    };

    private static ISymbol? BestOf(IReadOnlyList<ISymbol> candidates, SyntaxNode node)
    {
        var given = (node as InvocationExpressionSyntax)?.ArgumentList.Arguments.Count ?? (node as BaseObjectCreationExpressionSyntax)?.ArgumentList?.Arguments.Count;
        return candidates.OrderBy(each => each is IMethodSymbol method && method.Parameters.Length == given ? 0 : 1).FirstOrDefault();
    }
}
