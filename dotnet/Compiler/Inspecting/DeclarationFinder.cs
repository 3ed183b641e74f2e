namespace Playproof.Compiler;

/// <summary>Lists the types that one file declares, with their members.</summary>
internal sealed class DeclarationFinder(NameBinder binder)
{
    public List<TypeFacts> Types() => [.. Declarations<BaseTypeDeclarationSyntax>().Select(Describe)];

    public List<string> Namespaces() => [.. Declarations<BaseNamespaceDeclarationSyntax>().Select(each => binder.Ids.Of(binder.Model.GetDeclaredSymbol(each)!))];

    private IEnumerable<TSyntax> Declarations<TSyntax>() =>
        binder.Model.SyntaxTree.GetRoot().DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax).OfType<TSyntax>();

    private TypeFacts Describe(BaseTypeDeclarationSyntax declaration)
    {
        var type = binder.Model.GetDeclaredSymbol(declaration)!;
        var kind = type.TypeKind switch { TypeKind.Struct => "struct", TypeKind.Interface => "interface", TypeKind.Enum => "enum", _ => "class" };
        var bases = type.WithAncestors().Skip(1).Where(each => each.SpecialType == SpecialType.None).Select(binder.Ids.Of);
        var members = declaration is TypeDeclarationSyntax ? MembersIn(declaration, type) : [];
        return new(binder.Ids.Of(type), kind, declaration.Identifier.GetLocation().Line(), [.. bases], Attributes(type), [.. members]);
    }

    private IEnumerable<MemberFacts> MembersIn(SyntaxNode declaration, INamedTypeSymbol type)
    {
        var implemented = type.AllInterfaces.Where(SymbolIds.IsInProject).SelectMany(each => each.GetMembers())
            .ToLookup(type.FindImplementationForInterfaceMember, SymbolEqualityComparer.Default);
        var backed = type.GetMembers().OfType<IFieldSymbol>().Select(field => field.AssociatedSymbol).ToHashSet(SymbolEqualityComparer.Default);
        foreach (var declared in type.GetMembers())
        {
            var member = (declared as IMethodSymbol)?.PartialImplementationPart ?? declared;
            if (member is { IsImplicitlyDeclared: true } or INamedTypeSymbol or IMethodSymbol { AssociatedSymbol: not null }) continue;
            if (member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is not { } syntax) continue;
            // A record's own declaration is that of its constructor, whose parameters are listed as properties.
            if (syntax == declaration || syntax.SyntaxTree != declaration.SyntaxTree || !declaration.Span.Contains(syntax.Span)) continue;

            var (kind, held, stores) = member switch
            {
                IFieldSymbol field => ("field", field.Type, !field.IsConst),
                IPropertySymbol property => ("property", property.Type, backed.Contains(property)),
                IEventSymbol => ("event", null, syntax is VariableDeclaratorSyntax && !member.IsAbstract),
                IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } => ("constructor", null, false),
                _ => ("method", (member as IMethodSymbol)?.ReturnType, false),
            };
            var origins = new OriginFinder(binder, syntax);
            yield return new(
                binder.Ids.Of(member), member.Name, kind, member.Locations[0].Line(), syntax.GetLocation().GetLineSpan().EndLinePosition.Line + 1,
                member.IsStatic, member.DeclaredAccessibility == Accessibility.Private, stores,
                [.. binder.Ids.HeldBy(held).Distinct()], Attributes(member), [.. implemented[declared].Concat(Overridden(member)).Select(binder.Ids.Of)],
                new EffectFinder(binder, origins, new(binder, member)).Find(syntax), origins.OfResult());
        }
    }

    private static IEnumerable<ISymbol> Overridden(ISymbol member)
    {
        while (((ISymbol?)(member as IMethodSymbol)?.OverriddenMethod ?? (member as IPropertySymbol)?.OverriddenProperty) is { } above) yield return member = above;
    }

    private static List<string> Attributes(ISymbol symbol) => [.. symbol.GetAttributes().Select(DeclaredTests.NameOf)];
}
