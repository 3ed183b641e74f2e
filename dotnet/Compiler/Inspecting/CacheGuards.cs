namespace Playproof.Compiler;

/// <summary>Tells filling a cache from a change of meaning, by the test that the code stands behind.</summary>
internal sealed class CacheGuards(NameBinder binder, ISymbol member)
{
    private static readonly string[] FlagWords = ["dirty", "stale", "cached", "valid"];

    /// <summary>One that returns a literal says whether it acted, as <c>TryAdd</c> does.</summary>
    private bool IsQuery => member is IPropertySymbol or IMethodSymbol { ReturnsVoid: false } && !member.DeclaringSyntaxReferences.SelectMany(each => each.GetSyntax().DescendantNodes())
        .Any(node => node is ReturnStatementSyntax { Expression: LiteralExpressionSyntax { Token.Value: bool } });

    /// <param name="changed">What is assigned or called.</param>
    public bool Cover(ExpressionSyntax changed)
    {
        if (RootOf(changed) is not { } cache || !SymbolEqualityComparer.Default.Equals(cache.ContainingType.OriginalDefinition, member.ContainingType)) return false;
        if (!cache.IsStatic && cache.DeclaredAccessibility != Accessibility.Private) return false;
        // What the caller gives could not have been computed again.
        if (changed.Parent is AssignmentExpressionSyntax given && binder.SymbolOf(given.Right) is IParameterSymbol) return false;

        bool Misses(ExpressionSyntax test, bool result) => ShowsMiss(test, result, cache, changed);
        return changed.Ancestors().Any(node => node switch
        {
            AssignmentExpressionSyntax fill => fill.IsKind(SyntaxKind.CoalesceAssignmentExpression) && fill.Left == changed && Is(changed, cache),
            BinaryExpressionSyntax either => either.IsKind(SyntaxKind.CoalesceExpression) && either.Right.Contains(changed) && Is(either.Left, cache),
            ConditionalExpressionSyntax choice => !choice.Condition.Contains(changed) && Misses(choice.Condition, choice.WhenTrue.Contains(changed)),
            IfStatementSyntax guard => !guard.Condition.Contains(changed) && Misses(guard.Condition, guard.Statement.Contains(changed)),
            BlockSyntax block => block.Statements.TakeWhile(each => !each.Contains(changed)).Any(each => each is IfStatementSyntax guard && Answers(guard.Statement) && Misses(guard.Condition, false)),
            _ => false,
        });
    }

    private static bool Answers(StatementSyntax statement) =>
        (statement is BlockSyntax block ? block.Statements.LastOrDefault() : statement) is ReturnStatementSyntax { Expression: not LiteralExpressionSyntax };

    private bool ShowsMiss(ExpressionSyntax test, bool result, ISymbol cache, ExpressionSyntax changed) => test switch
    {
        ParenthesizedExpressionSyntax inner => ShowsMiss(inner.Expression, result, cache, changed),
        PrefixUnaryExpressionSyntax not => ShowsMiss(not.Operand, !result, cache, changed),
        BinaryExpressionSyntax both when both.Kind() is SyntaxKind.LogicalOrExpression or SyntaxKind.LogicalAndExpression =>
            ShowsMiss(both.Left, result, cache, changed) || ShowsMiss(both.Right, result, cache, changed),
        BinaryExpressionSyntax { Right.RawKind: (int)SyntaxKind.NullLiteralExpression } comparison => comparison.IsKind(SyntaxKind.EqualsExpression) == result && Is(comparison.Left, cache),
        IsPatternExpressionSyntax { Pattern: ConstantPatternSyntax { Expression.RawKind: (int)SyntaxKind.NullLiteralExpression } } isNull => result && Is(isNull.Expression, cache),
        InvocationExpressionSyntax lookUp => !result && NameBinder.LastName(lookUp.Expression) is "TryGetValue" or "ContainsKey" && Is(NameBinder.ReceiverOf(lookUp.Expression), cache) && IsQuery,
        _ => IsFlag(test) && IsOwnData(changed, cache) && IsQuery,
    };

    private bool IsFlag(ExpressionSyntax test) =>
        binder.SymbolOf(test) is IFieldSymbol { DeclaredAccessibility: Accessibility.Private } flag && FlagWords.Any(word => flag.Name.Contains(word, StringComparison.OrdinalIgnoreCase));

    /// <summary>The member itself or its elements, and not another object that it leads to.</summary>
    private bool IsOwnData(ExpressionSyntax changed, ISymbol cache) =>
        Is(changed, cache) || (Is(NameBinder.ReceiverOf(changed), cache) && (binder.SymbolOf(changed) is not { } target || !SymbolIds.IsInProject(target)));

    private bool Is(ExpressionSyntax? value, ISymbol cache) => value is not null && SymbolEqualityComparer.Default.Equals(binder.SymbolOf(value), cache);

    /// <summary>The member of this object or type that an expression starts from: <c>a</c> in <c>this.a[0].b</c>.</summary>
    private ISymbol? RootOf(ExpressionSyntax value) =>
        NameBinder.ReceiverOf(value) is { } receiver and not ThisExpressionSyntax && binder.SymbolOf(receiver) is not ITypeSymbol
            ? RootOf(receiver)
            : binder.SymbolOf(value) is (IFieldSymbol or IPropertySymbol or IMethodSymbol) and { ContainingType: not null } found ? found : null;
}
