namespace Playproof.Compiler;

/// <summary>Lists what one member's code writes and calls, its lambdas and local functions included.</summary>
internal sealed class EffectFinder(NameBinder binder, OriginFinder origins, CacheGuards guards)
{
    private readonly List<Effect> effects = [];

    public List<Effect> Find(SyntaxNode member)
    {
        foreach (var node in member.DescendantNodes(each => each is not AttributeListSyntax))
        {
            switch (node)
            {
                // An initialiser writes only to the object that is being made.
                case AssignmentExpressionSyntax { Parent: not InitializerExpressionSyntax } assignment:
                    AddWrite(assignment.Left, assignment);
                    break;
                case PrefixUnaryExpressionSyntax prefix when prefix.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PreDecrementExpression:
                    AddWrite(prefix.Operand, null, "update");
                    break;
                case PostfixUnaryExpressionSyntax postfix when !postfix.IsKind(SyntaxKind.SuppressNullableWarningExpression):
                    AddWrite(postfix.Operand, null, "update");
                    break;
                case ArgumentSyntax argument when argument.RefKindKeyword.Kind() is SyntaxKind.RefKeyword or SyntaxKind.OutKeyword:
                    AddWrite(argument.Expression, null, argument.RefKindKeyword.IsKind(SyntaxKind.RefKeyword) ? "update" : "assign");
                    break;
                case InvocationExpressionSyntax call when binder.SymbolOf(call) is IMethodSymbol method:
                    AddCall(call, method);
                    break;
                case BaseObjectCreationExpressionSyntax creation when binder.SymbolOf(creation) is IMethodSymbol constructor && SymbolIds.IsInProject(constructor):
                    Add("call", binder.Ids.Of(constructor), creation, OriginFinder.New, arguments: Arguments(creation.ArgumentList, constructor));
                    break;
                case SimpleNameSyntax name:
                    AddReference(name);
                    break;
            }
        }
        return effects;
    }

    private void AddWrite(ExpressionSyntax written, AssignmentExpressionSyntax? assignment, string kind = "assign")
    {
        if (written is ParenthesizedExpressionSyntax inner) AddWrite(inner.Expression, assignment, kind);
        foreach (var part in (written as TupleExpressionSyntax)?.Arguments ?? []) AddWrite(part.Expression, null);

        var symbol = binder.SymbolOf(written);
        if (written is ElementAccessExpressionSyntax && (symbol is null || !SymbolIds.IsInProject(symbol)))
        {
            Add("call", $"{(symbol is null ? "System.Array" : binder.Ids.Of(symbol.ContainingType))}.set_Item", written, origins.OfOwner(written, null));
        }
        else if (symbol is IFieldSymbol or IPropertySymbol or IEventSymbol)
        {
            var value = assignment is not null && binder.IsShared(assignment.Right) ? origins.Of(assignment.Right) : null;
            Add(assignment is null ? kind : KindOf(assignment, symbol), binder.Ids.Of(symbol), written, origins.OfOwner(written, symbol, mayBeCopy: true), value);
        }
    }

    private string KindOf(AssignmentExpressionSyntax assignment, ISymbol target)
    {
        var isDelegate = target is IEventSymbol || binder.Model.GetTypeInfo(assignment.Left).Type?.TypeKind == TypeKind.Delegate;
        return assignment.Kind() switch
        {
            SyntaxKind.AddAssignmentExpression when isDelegate => "subscribe",
            SyntaxKind.SubtractAssignmentExpression when isDelegate => "unsubscribe",
            SyntaxKind.SimpleAssignmentExpression => IsInitialValue(assignment.Right, target) ? "reset" : "assign",
            _ => "update",
        };
    }

    private static bool IsInitialValue(ExpressionSyntax value, ISymbol target)
    {
        var declaration = target.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        var first = declaration?.ChildNodes().OfType<EqualsValueClauseSyntax>().FirstOrDefault()?.Value;
        return value is BaseObjectCreationExpressionSyntax || (IsDefault(value) ? first is null || IsDefault(first) || first is BaseObjectCreationExpressionSyntax : first?.IsEquivalentTo(value, topLevel: false) == true);
    }

    private static bool IsDefault(ExpressionSyntax value) =>
        value is DefaultExpressionSyntax or LiteralExpressionSyntax { Token.Value: null or false or 0 or 0f or 0d or 0L } || value.IsKind(SyntaxKind.DefaultLiteralExpression);

    private void AddCall(InvocationExpressionSyntax call, IMethodSymbol method)
    {
        if (method.MethodKind is MethodKind.LocalFunction or MethodKind.DelegateInvoke) return;
        var owner = origins.OfOwner(call.Expression, method, mayBeCopy: true);
        var isExtension = method.ReducedFrom is not null;
        var arguments = Arguments(call.ArgumentList, method);
        if (isExtension) arguments = [new(0, owner), .. arguments.Select(each => each with { Parameter = each.Parameter + 1 })];
        // Most calls are of the base library's, on values that nothing else can see.
        var isInert = !SymbolIds.IsInProject(method) && (method.IsStatic || isExtension ? arguments.Count == 0 : method.ContainingType is { IsValueType: true } or { SpecialType: SpecialType.System_String });
        if (!isInert) Add("call", binder.Ids.Of(method), call.Expression, isExtension ? OriginFinder.Static : owner, arguments: arguments);
    }

    private void AddReference(SimpleNameSyntax name)
    {
        var access = name.Parent is MemberBindingExpressionSyntax || (name.Parent as MemberAccessExpressionSyntax)?.Name == name ? (ExpressionSyntax)name.Parent! : name;
        if (access.Parent is InvocationExpressionSyntax call && call.Expression == access) return;
        var symbol = binder.Model.GetSymbolInfo(name).Symbol;
        if (symbol is null || !SymbolIds.IsInProject(symbol)) return;
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Ordinary }) Add("reference", binder.Ids.Of(symbol), name, origins.OfOwner(access, symbol));
        else if (symbol is IPropertySymbol { GetMethod: { } getter } && HasBody(getter)) effects.Add(new("read", binder.Ids.Of(symbol), name.GetLocation().Line(), OriginFinder.Unknown));
    }

    private static bool HasBody(IMethodSymbol getter) =>
        getter.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is ArrowExpressionClauseSyntax or AccessorDeclarationSyntax { Body: not null } or AccessorDeclarationSyntax { ExpressionBody: not null };

    private List<Argument> Arguments(ArgumentListSyntax? list, IMethodSymbol method)
    {
        var arguments = new List<Argument>();
        foreach (var (argument, position) in (list?.Arguments ?? []).Select((each, index) => (each, index)))
        {
            if (!argument.RefKindKeyword.IsKind(SyntaxKind.RefKeyword) && (argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword) || !binder.IsShared(argument.Expression))) continue;
            var named = method.Parameters.FirstOrDefault(each => each.Name == argument.NameColon?.Name.Identifier.ValueText);
            arguments.Add(new(named?.Ordinal ?? Math.Min(position, method.Parameters.Length - 1), origins.Of(argument.Expression)));
        }
        return arguments;
    }

    private void Add(string kind, string target, ExpressionSyntax node, Origin on, Origin? value = null, List<Argument>? arguments = null)
    {
        var receiver = node.FirstAncestorOrSelf<AnonymousFunctionExpressionSyntax>()?.Parent is ArgumentSyntax { Parent.Parent: ExpressionSyntax call } ? binder.SymbolOf(call) : null;
        var line = ((node as MemberAccessExpressionSyntax)?.Name ?? node).GetLocation().Line();
        effects.Add(new(kind, target, line, on, value, arguments is [] ? null : arguments, receiver is null ? null : binder.Ids.Of(receiver), guards.Cover(node) ? true : null));
    }
}
