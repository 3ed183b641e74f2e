namespace Playproof.Compiler;

/// <summary>Tells filling a cache from a change of meaning, by the test that the code stands behind.</summary>
internal sealed class CacheGuards(NameBinder binder, ISymbol member)
{
    private static readonly string[] FlagWords = ["dirty", "stale", "cached", "valid"];

    private bool IsQuery => member is IPropertySymbol or IMethodSymbol { ReturnType.SpecialType: not (SpecialType.System_Void or SpecialType.System_Boolean) };

    /// <param name="changed">What is assigned or called.</param>
    public bool Cover(ExpressionSyntax changed)
    {
        if (RootOf(changed) is not { } cache || !SymbolEqualityComparer.Default.Equals(cache.ContainingType.OriginalDefinition, member.ContainingType)) return false;
        if (!cache.IsStatic && cache.DeclaredAccessibility != Accessibility.Private) return false;
        // What the caller gives could not have been computed again.
        if (changed.Parent is AssignmentExpressionSyntax given && binder.SymbolOf(given.Right) is IParameterSymbol) return false;

        bool Misses(ExpressionSyntax test, bool result) => ShowsMiss(test, result, cache);
        return changed.Ancestors().Any(node => node switch
        {
            AssignmentExpressionSyntax fill => fill.IsKind(SyntaxKind.CoalesceAssignmentExpression) && fill.Left == changed,
            BinaryExpressionSyntax either => either.IsKind(SyntaxKind.CoalesceExpression) && either.Right.Contains(changed) && Is(either.Left, cache),
            ConditionalExpressionSyntax choice => !choice.Condition.Contains(changed) && Misses(choice.Condition, choice.WhenTrue.Contains(changed)),
            IfStatementSyntax guard => !guard.Condition.Contains(changed) && Misses(guard.Condition, guard.Statement.Contains(changed)),
            BlockSyntax block => block.Statements.TakeWhile(each => !each.Contains(changed)).Any(each => each is IfStatementSyntax guard && Answers(guard.Statement) && Misses(guard.Condition, false)),
            _ => false,
        });
    }

    private static bool Answers(StatementSyntax statement) =>
        (statement is BlockSyntax block ? block.Statements.LastOrDefault() : statement) is ReturnStatementSyntax { Expression: not LiteralExpressionSyntax };

    private bool ShowsMiss(ExpressionSyntax test, bool result, ISymbol cache) => test switch
    {
        ParenthesizedExpressionSyntax inner => ShowsMiss(inner.Expression, result, cache),
        PrefixUnaryExpressionSyntax not => ShowsMiss(not.Operand, !result, cache),
        BinaryExpressionSyntax both when both.Kind() is SyntaxKind.LogicalOrExpression or SyntaxKind.LogicalAndExpression =>
            ShowsMiss(both.Left, result, cache) || ShowsMiss(both.Right, result, cache),
        BinaryExpressionSyntax { Right.RawKind: (int)SyntaxKind.NullLiteralExpression } comparison => comparison.IsKind(SyntaxKind.EqualsExpression) == result && Is(comparison.Left, cache),
        IsPatternExpressionSyntax { Pattern: ConstantPatternSyntax { Expression.RawKind: (int)SyntaxKind.NullLiteralExpression } } isNull => result && Is(isNull.Expression, cache),
        InvocationExpressionSyntax lookUp => !result && IsQuery && NameBinder.LastName(lookUp.Expression) is "TryGetValue" or "ContainsKey" && Is(NameBinder.ReceiverOf(lookUp.Expression), cache),
        _ => IsQuery && binder.SymbolOf(test) is IFieldSymbol { DeclaredAccessibility: Accessibility.Private } flag && FlagWords.Any(word => flag.Name.Contains(word, StringComparison.OrdinalIgnoreCase)),
    };

    private bool Is(ExpressionSyntax? value, ISymbol cache) => value is not null && SymbolEqualityComparer.Default.Equals(binder.SymbolOf(value), cache);

    /// <summary>The member of this object or type that an expression starts from: <c>a</c> in <c>this.a[0].b</c>.</summary>
    private ISymbol? RootOf(ExpressionSyntax value) =>
        NameBinder.ReceiverOf(value) is { } receiver and not ThisExpressionSyntax && binder.SymbolOf(receiver) is not ITypeSymbol
            ? RootOf(receiver)
            : binder.SymbolOf(value) is (IFieldSymbol or IPropertySymbol or IMethodSymbol) and { ContainingType: not null } found ? found : null;
}
