namespace Playproof.Compiler;

/// <summary>The places in one member that give a local its value, or put something into a collection that it holds.</summary>
internal sealed class LocalWrites(NameBinder binder, SyntaxNode member)
{
    private ILookup<ISymbol?, SyntaxNode>? byVariable;

    private ILookup<ISymbol?, SyntaxNode> ByVariable => byVariable ??= member.DescendantNodes()
        .Where(node => VariableOf(node) is IdentifierNameSyntax).ToLookup(node => binder.SymbolOf(VariableOf(node)!), SymbolEqualityComparer.Default);

    /// <summary>An assignment that always runs before the use hides all before it. One after the use may be in a loop.</summary>
    public IEnumerable<SyntaxNode> Reaching(SyntaxNode use, ILocalSymbol local)
    {
        var all = local.DeclaringSyntaxReferences.Select(each => each.GetSyntax()).Concat(ByVariable[local]).ToList();
        var certain = all.FindLastIndex(each =>
            each is AssignmentExpressionSyntax { Left: IdentifierNameSyntax, RawKind: (int)SyntaxKind.SimpleAssignmentExpression, Parent: ExpressionStatementSyntax { Parent: BlockSyntax block } }
            && each.Span.End <= use.SpanStart && block.Contains(use));
        return all.Skip(certain);
    }

    public IEnumerable<SyntaxNode> ToOutParameters() =>
        member is MethodDeclarationSyntax method && method.ParameterList.Parameters.Any(each => each.Modifiers.Any(SyntaxKind.OutKeyword))
            ? ByVariable.Where(each => each.Key is IParameterSymbol { RefKind: RefKind.Out, Type.IsValueType: false }).SelectMany(each => each)
            : [];

    private ExpressionSyntax? VariableOf(SyntaxNode node) => node switch
    {
        AssignmentExpressionSyntax { Left: ElementAccessExpressionSyntax element } => IsLibraryCall(element) ? element.Expression : null,
        AssignmentExpressionSyntax assignment => assignment.Left,
        ArgumentSyntax argument when argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword) => argument.Expression,
        InvocationExpressionSyntax { ArgumentList.Arguments.Count: > 0, Expression: MemberAccessExpressionSyntax access }
            when access.Name.Identifier.ValueText is "Add" or "AddRange" or "Insert" or "Enqueue" or "Push" && IsLibraryCall(node) => access.Expression,
        _ => null,
    };

    private bool IsLibraryCall(SyntaxNode call) => binder.SymbolOf(call) is not { } target || !SymbolIds.IsInProject(target);
}
