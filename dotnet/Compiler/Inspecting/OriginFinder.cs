namespace Playproof.Compiler;

/// <summary>Follows a value back through one member's locals, to <c>this</c>, a parameter, a static or a new object.</summary>
internal sealed class OriginFinder(NameBinder binder, SyntaxNode member)
{
    /// <summary>Only generated builder chains are longer.</summary>
    private const int MaxDepth = 100;

    public static readonly Origin This = new("this", []);
    public static readonly Origin Static = new("static", []);
    public static readonly Origin New = new("new", []);
    public static readonly Origin Unknown = new("unknown", []);

    private readonly LocalWrites writes = new(binder, member);
    private readonly Dictionary<SyntaxNode, Origin?> written = [];
    private int depth;

    public Origin Of(ExpressionSyntax value) => Follow(value) ?? Unknown;

    /// <summary>The object whose member is named. What is done to a copy of a struct reaches nothing else.</summary>
    public Origin OfOwner(ExpressionSyntax access, ISymbol? symbol, bool mayBeCopy = false)
    {
        if (symbol is { IsStatic: true } and not IMethodSymbol { ReducedFrom: not null }) return Static;
        if (NameBinder.ReceiverOf(access) is not { } receiver) return This;
        var isCopy = mayBeCopy && receiver is not ThisExpressionSyntax && binder.Model.GetTypeInfo(receiver).Type is { IsValueType: true }
            && binder.SymbolOf(receiver) is ILocalSymbol { RefKind: RefKind.None } or IParameterSymbol { RefKind: RefKind.None } or IPropertySymbol or IMethodSymbol;
        return isCopy ? New : Of(receiver);
    }

    /// <summary>What the member returns, or what a field or property starts with, if that is an object.</summary>
    public Origin? OfResult()
    {
        var results = member.DescendantNodes(node => node is not (AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax) && !IsSetter(node)).Select(node => node switch
        {
            ReturnStatementSyntax statement => statement.Expression,
            YieldStatementSyntax statement => statement.Expression,
            ArrowExpressionClauseSyntax arrow => arrow.Expression,
            EqualsValueClauseSyntax start when start.Parent == member => start.Value,
            _ => null,
        });
        return Merge(results.OfType<ExpressionSyntax>().Where(binder.IsShared).Select(Follow)) ?? Merge(writes.ToOutParameters().Select(OfWrite));
    }

    private static bool IsSetter(SyntaxNode node) => node is AccessorDeclarationSyntax && !node.IsKind(SyntaxKind.GetAccessorDeclaration);

    /// <summary>A value that may be an existing object is taken for that one.</summary>
    private static Origin? Merge(IEnumerable<Origin?> origins) =>
        origins.OfType<Origin>().MinBy(origin => origin switch
        {
            { Root: "new", Through: [] } => 3,
            { Root: "new" } => 2,
            { Through: [.., SymbolIds.Collected or SymbolIds.Copied] } => 1,
            _ => 0,
        });

    private static Origin? Then(Origin? origin, string step) => origin is null ? null : origin with { Through = [.. origin.Through, step] };

    /// <summary>Null for what is no object at all, and for a local that is being followed already.</summary>
    private Origin? Follow(ExpressionSyntax? value)
    {
        if (depth >= MaxDepth) return Unknown;
        depth++;
        var origin = value switch
        {
            null or LiteralExpressionSyntax or DefaultExpressionSyntax or ThrowExpressionSyntax => null,
            InstanceExpressionSyntax => This,
            ParenthesizedExpressionSyntax inner => Follow(inner.Expression),
            CastExpressionSyntax cast => Follow(cast.Expression),
            AwaitExpressionSyntax awaited => Follow(awaited.Expression),
            RefExpressionSyntax reference => Follow(reference.Expression),
            PostfixUnaryExpressionSyntax suppressed => Follow(suppressed.Operand),
            ConditionalAccessExpressionSyntax access => Follow(access.WhenNotNull),
            BinaryExpressionSyntax cast when cast.IsKind(SyntaxKind.AsExpression) => Follow(cast.Left),
            BinaryExpressionSyntax either when either.IsKind(SyntaxKind.CoalesceExpression) => Merge([Follow(either.Left), Follow(either.Right)]),
            AssignmentExpressionSyntax assignment => Follow(assignment.Left),
            ConditionalExpressionSyntax choice => Merge([Follow(choice.WhenTrue), Follow(choice.WhenFalse)]),
            SwitchExpressionSyntax choice => Merge(choice.Arms.Select(arm => Follow(arm.Expression))),
            BaseObjectCreationExpressionSyntax creation => OfCreation(creation),
            ArrayCreationExpressionSyntax array => Follow(array.Initializer) ?? New,
            ImplicitArrayCreationExpressionSyntax array => Follow(array.Initializer),
            InitializerExpressionSyntax elements => Collect(elements.Expressions),
            StackAllocArrayCreationExpressionSyntax or AnonymousObjectCreationExpressionSyntax or WithExpressionSyntax or CollectionExpressionSyntax => New,
            InvocationExpressionSyntax call => OfCall(call),
            ElementAccessExpressionSyntax or ElementBindingExpressionSyntax =>
                Then(Follow(NameBinder.ReceiverOf(value)), binder.SymbolOf(value) is { } indexer ? binder.Ids.Of(indexer) : SymbolIds.ArrayElement),
            SimpleNameSyntax or MemberAccessExpressionSyntax or MemberBindingExpressionSyntax => OfName(value),
            _ => Unknown,
        };
        depth--;
        return origin;
    }

    private Origin? OfName(ExpressionSyntax name) => binder.SymbolOf(name) switch
    {
        ILocalSymbol local => Merge(writes.Reaching(name, local).Select(OfWrite)),
        IParameterSymbol parameter => OfParameter(parameter),
        INamespaceOrTypeSymbol => Static,
        IRangeVariableSymbol => Unknown,
        { IsStatic: true } symbol => Then(Static, binder.Ids.Of(symbol)),
        { } symbol => Then(NameBinder.ReceiverOf(name) is { } receiver ? Follow(receiver) : This, binder.Ids.Of(symbol)),
        null => Then(NameBinder.ReceiverOf(name) is { } receiver ? Follow(receiver) : Unknown, SymbolIds.Unresolved(NameBinder.LastName(name))),
    };

    /// <summary>A collection that is made from another is new, and its elements are not.</summary>
    private Origin? OfCreation(BaseObjectCreationExpressionSyntax creation) =>
        binder.SymbolOf(creation) is IMethodSymbol { Parameters: [{ Name: "collection" or "dictionary" }, ..] } constructor && !SymbolIds.IsInProject(constructor) && creation.ArgumentList?.Arguments is [var first, ..]
            ? Then(Follow(first.Expression), binder.Ids.Of(constructor))
            : creation.Initializer.IsKind(SyntaxKind.CollectionInitializerExpression) ? Follow(creation.Initializer) : New;

    private Origin Collect(IEnumerable<ExpressionSyntax> elements) =>
        Merge(elements.Where(binder.IsShared).Select(Follow)) is { } kept and not { Root: "new", Through: [] } ? Then(kept, SymbolIds.Collected)! : New;

    private Origin? OfCall(InvocationExpressionSyntax call)
    {
        var method = binder.SymbolOf(call) as IMethodSymbol;
        var step = method is null ? SymbolIds.Unresolved(NameBinder.LastName(call.Expression)) : binder.Ids.Of(method);
        if (method?.Name is "Select" or "SelectMany" or "ConvertAll" && call.ArgumentList.Arguments is [{ Expression: LambdaExpressionSyntax { ExpressionBody: { } selected } }])
        {
            return method.Name == "SelectMany" ? Then(Follow(selected), SymbolIds.Copied) : Collect([selected]);
        }
        return Then(SubjectOf(call, method), step);
    }

    /// <summary>What a call works on: its receiver, or for a static method the first object that it is given.</summary>
    private Origin? SubjectOf(InvocationExpressionSyntax call, IMethodSymbol? method)
    {
        if (method is not { IsStatic: true, ReducedFrom: null }) return NameBinder.ReceiverOf(call.Expression) is { } receiver ? Follow(receiver) : This;
        var given = call.ArgumentList.Arguments.FirstOrDefault(each => !each.RefKindKeyword.IsKind(SyntaxKind.OutKeyword) && binder.IsShared(each.Expression));
        return given is null ? Static : Follow(given.Expression);
    }

    private Origin? OfParameter(IParameterSymbol parameter)
    {
        if (parameter.ContainingSymbol is not IMethodSymbol { MethodKind: MethodKind.AnonymousFunction or MethodKind.LocalFunction } function)
        {
            return new("parameter", [], parameter.Ordinal);
        }
        // A lambda that is passed to a collection's method is given its elements.
        return function.DeclaringSyntaxReferences[0].GetSyntax().Parent is ArgumentSyntax { Parent.Parent: InvocationExpressionSyntax call }
            && binder.SymbolOf(call) is IMethodSymbol method && !SymbolIds.IsInProject(method)
            ? Then(SubjectOf(call, method), SymbolIds.ArrayElement)
            : Unknown;
    }

    private Origin? OfWrite(SyntaxNode write)
    {
        if (!written.TryAdd(write, null)) return written[write];
        return written[write] = write switch
        {
            VariableDeclaratorSyntax variable => Follow(variable.Initializer?.Value),
            AssignmentExpressionSyntax { Left: ElementAccessExpressionSyntax } element => Collect([element.Right]),
            AssignmentExpressionSyntax assignment => Follow(assignment.Right),
            InvocationExpressionSyntax { ArgumentList.Arguments: [var range] } addition when NameBinder.LastName(addition.Expression) == "AddRange" => Then(Follow(range.Expression), SymbolIds.Copied),
            InvocationExpressionSyntax addition => Collect([addition.ArgumentList.Arguments[^1].Expression]),
            _ => OfBinding(write),
        };
    }

    /// <summary>For the variable of a loop, a pattern or an <c>out</c> argument.</summary>
    private Origin? OfBinding(SyntaxNode variable)
    {
        foreach (var node in variable.AncestorsAndSelf())
        {
            switch (node)
            {
                case CommonForEachStatementSyntax loop: return Then(Follow(loop.Expression), SymbolIds.ArrayElement);
                case IsPatternExpressionSyntax test: return Follow(test.Expression);
                case SwitchExpressionSyntax choice: return Follow(choice.GoverningExpression);
                case SwitchStatementSyntax choice: return Follow(choice.Expression);
                case ArgumentSyntax { Parent.Parent: InvocationExpressionSyntax call }:
                    var method = binder.SymbolOf(call) as IMethodSymbol;
                    return method is not null && SymbolIds.IsInProject(method) && !method.ReturnType.IsValueType ? Unknown : OfCall(call);
                case StatementSyntax: return Unknown;
            }
        }
        return Unknown;
    }
}
