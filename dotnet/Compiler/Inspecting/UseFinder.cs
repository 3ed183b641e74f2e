namespace Playproof.Compiler;

/// <summary>Lists what one file names, whatever alias or qualification it names it by.</summary>
/// <param name="editor">The same file in the Editor, when <paramref name="binder"/> has it as a player does.</param>
internal sealed class UseFinder(NameBinder binder, NameBinder? editor)
{
    private readonly List<Use> uses = [];
    private readonly HashSet<Use> seen = [];

    /// <summary>Placeholders have no members, so any unknown name may be one of a type in <c>using static</c>.</summary>
    private readonly List<string> hollowImports = [];

    public List<Use> Find()
    {
        foreach (var node in binder.Model.SyntaxTree.GetRoot().DescendantNodes(each => each is not UsingDirectiveSyntax))
        {
            if (node is UsingDirectiveSyntax directive) AddImport(directive);
            else if (node is BaseObjectCreationExpressionSyntax creation) AddCreation(creation);
            else if (node is SimpleNameSyntax name && !IsLabel(name)) AddName(name);
        }
        return uses;
    }

    private static bool IsLabel(SimpleNameSyntax name) =>
        name.Parent is NameColonSyntax or NameEqualsSyntax or TypeParameterConstraintClauseSyntax
        || (name.Parent as AliasQualifiedNameSyntax)?.Alias == name
        || name.Ancestors().SkipWhile(each => each is NameSyntax).First() is BaseNamespaceDeclarationSyntax;

    private void AddImport(UsingDirectiveSyntax directive)
    {
        var target = binder.SymbolOf(directive.NamespaceOrType);
        var name = target is null ? Written(directive.NamespaceOrType) : binder.Ids.Of(target);
        if (!directive.StaticKeyword.IsKind(SyntaxKind.None) && target is ITypeSymbol type && type.IsHollow()) hollowImports.Add(name);
        uses.Add(new("import", name, directive.GetLocation().Line(), IsAbsent: target is null ? true : null));
    }

    private void AddCreation(BaseObjectCreationExpressionSyntax creation)
    {
        if (binder.Model.GetTypeInfo(creation).Type is not INamedTypeSymbol { TypeKind: not TypeKind.Error } type) return;
        AddType(type, creation);
        if (!SymbolIds.IsInProject(type)) Add("new", binder.Ids.Of(type), creation, creation.ArgumentList?.Arguments.Count ?? 0);
    }

    private void AddName(SimpleNameSyntax name)
    {
        var symbol = binder.SymbolOf(name);
        if (symbol is null && (symbol = InEditor(name)) is not null) Add("lost", name.Identifier.ValueText, name);
        switch (symbol)
        {
            case INamedTypeSymbol type:
                AddType(type, name);
                break;
            case (IFieldSymbol or IPropertySymbol or IEventSymbol or IMethodSymbol) and { ContainingType: { IsAnonymousType: false } owner } member:
                AddType(owner, name);
                if (SymbolIds.IsInProject(member) ? binder.Ids.IsConditional(member) : !IsInNameOf(name)) Add("member", $"{binder.Ids.Of(owner)}.{member.Name}", name);
                break;
            case null when !name.IsVar && name.Identifier.ValueText is not ("nameof" or "_"):
                AddUnresolved(name);
                break;
        }
    }

    private static ExpressionSyntax? LeftOf(SimpleNameSyntax name) => name.Parent switch
    {
        QualifiedNameSyntax qualified when qualified.Right == name => qualified.Left,
        MemberAccessExpressionSyntax access when access.Name == name => access.Expression,
        MemberBindingExpressionSyntax binding => NameBinder.ReceiverOf(binding),
        _ => null,
    };

    /// <summary>What a name means with the Editor's imports and declarations. A player may give it an absent package's meaning.</summary>
    private ISymbol? InEditor(SimpleNameSyntax name)
    {
        var left = LeftOf(name);
        if (editor is null || name.IsVar || binder.Model.GetAliasInfo(name) is not null) return null;
        if (left is not null && binder.SymbolOf(left) is not INamespaceSymbol && binder.Model.GetTypeInfo(left).Type is null or { TypeKind: TypeKind.Error }) return null;
        if (editor.Model.SyntaxTree.GetRoot().FindToken(name.SpanStart).Parent is SimpleNameSyntax twin && twin.SpanStart == name.SpanStart) return editor.SymbolOf(twin);
        return left is null ? editor.Model.GetSpeculativeSymbolInfo(name.SpanStart, name, SpeculativeBindingOption.BindAsTypeOrNamespace).Symbol : null;
    }

    private void AddUnresolved(SimpleNameSyntax name)
    {
        var text = name.Identifier.ValueText;
        var left = LeftOf(name);
        if (left is null)
        {
            // An alias of an absent package's type still says which type it means.
            var alias = binder.Model.GetAliasInfo(name)?.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as UsingDirectiveSyntax;
            Add("unresolved", alias is null ? text + Rest(name) : Written(alias.NamespaceOrType), name);
            foreach (var type in hollowImports) Add("member", $"{type}.{text}", name);
        }
        else if (binder.SymbolOf(left) is INamespaceOrTypeSymbol owner)
        {
            if (owner.IsNamespace) Add("unresolved", $"{binder.Ids.Of(owner)}.{text}{Rest(name.Parent!)}", name);
            else if (!SymbolIds.IsInProject(owner) && !IsInNameOf(name)) Add("member", $"{binder.Ids.Of(owner)}.{text}", name);
        }
    }

    /// <summary>The next name after a dot, which tells the namespace in <c>TMPro.TMP_Text</c> from a lone name.</summary>
    private static string Rest(SyntaxNode node) => node.Parent switch
    {
        QualifiedNameSyntax qualified when qualified.Left == node => $".{qualified.Right.Identifier.ValueText}",
        MemberAccessExpressionSyntax access when access.Expression == node => $".{access.Name.Identifier.ValueText}",
        _ => "",
    };

    private static string Written(TypeSyntax name) =>
        string.Join('.', name.DescendantTokens(each => each is not TypeArgumentListSyntax).Where(token => token.IsKind(SyntaxKind.IdentifierToken)).Select(token => token.ValueText));

    private static bool IsInNameOf(SyntaxNode name) =>
        name.Ancestors().SkipWhile(each => each is MemberAccessExpressionSyntax).First() is ArgumentSyntax { Parent.Parent: InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.ValueText: "nameof" } } };

    private void AddType(INamedTypeSymbol type, SyntaxNode node)
    {
        if (!type.IsAnonymousType) Add("type", binder.Ids.Of(type), node);
    }

    private void Add(string kind, string name, SyntaxNode node, int? arguments = null)
    {
        var isOncePerFile = kind is "unresolved" || (kind is "type" && name.StartsWith("System.", StringComparison.Ordinal));
        if (isOncePerFile && !seen.Add(new(kind, name, 0))) return;
        var use = new Use(kind, name, node.GetLocation().Line(), arguments);
        if (isOncePerFile || seen.Add(use)) uses.Add(use);
    }
}
