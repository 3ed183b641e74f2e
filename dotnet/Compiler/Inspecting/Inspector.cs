namespace Playproof.Compiler;

/// <summary>Answers the audit's questions from the source as written. Assemblies see each other's source, not images.</summary>
internal sealed class Inspector(SourceStore sources, ReferenceStore store)
{
    private static readonly string[] SuppliedNames = [ReferenceStore.EngineName, ReferenceStore.TestRunnerName, ReferenceStore.NUnitName];

    private readonly Dictionary<string, CSharpCompilation> declared = [];

    public void Declare(DeclareRequest request)
    {
        // Even an assembly that may not use the engine sees it, so that a forbidden use still has a name.
        var references = store.BaseLibrary.Concat(SuppliedNames.Select(store.Supplied)).Concat(request.Libraries.Select(store.Load))
            .Concat(request.References.Select(name => declared[name].ToMetadataReference()));
        var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, assemblyIdentityComparer: DesktopAssemblyIdentityComparer.Default);
        declared[request.Name] = CSharpCompilation.Create(request.Name, sources.Parse(request.Sources, ParseOptions(request.Defines)), references, options);
    }

    public InspectResult Inspect(InspectRequest request)
    {
        var compilation = declared[request.Name];
        var release = request.ReleaseDefines is { } defines ? ForRelease(compilation, ParseOptions(defines)) : compilation;
        var ids = new SymbolIds();
        var files = compilation.SyntaxTrees.Zip(release.SyntaxTrees).AsParallel().AsOrdered().Select(pair =>
        {
            var (tree, releaseTree) = pair;
            var binder = new NameBinder(compilation.GetSemanticModel(tree), ids);
            var releaseUses = tree == releaseTree ? null : new UseFinder(new(release.GetSemanticModel(releaseTree), ids)).Find();
            return new FileFacts(tree.FilePath, new UseFinder(binder).Find(), new DeclarationFinder(binder).Find(), Comments(tree, request.CommentMarker), releaseUses);
        });
        var syntaxErrors = compilation.SyntaxTrees.SelectMany(tree => tree.GetDiagnostics().Where(each => each.Severity == DiagnosticSeverity.Error).Take(1));
        return new([.. files], DeclaredTests.Find(compilation), [.. syntaxErrors.Select(error => FileReview.Describe(error, null))]);
    }

    private static CSharpParseOptions ParseOptions(IEnumerable<string> defines) =>
        new(LanguageVersion.Latest, DocumentationMode.None, preprocessorSymbols: defines.Where(SyntaxFacts.IsValidIdentifier));

    /// <summary>Only a file whose branches differ gets another tree.</summary>
    private static CSharpCompilation ForRelease(CSharpCompilation compilation, CSharpParseOptions options)
    {
        static IEnumerable<bool> Branches(SyntaxTree tree)
        {
            for (var each = tree.GetRoot().GetFirstDirective(); each is not null; each = each.GetNextDirective())
            {
                if (each is BranchingDirectiveTriviaSyntax branch) yield return branch.BranchTaken;
            }
        }
        var trees = compilation.SyntaxTrees.AsParallel().AsOrdered().Select(tree =>
        {
            if (!Branches(tree).Any()) return tree;
            var other = CSharpSyntaxTree.ParseText(tree.GetText(), options, tree.FilePath);
            return Branches(other).SequenceEqual(Branches(tree)) ? tree : other;
        });
        return compilation.RemoveAllSyntaxTrees().AddSyntaxTrees([.. trees]);
    }

    private static List<Comment> Comments(SyntaxTree tree, string marker) =>
        !tree.GetText().ToString().Contains(marker, StringComparison.OrdinalIgnoreCase) ? [] :
        [.. tree.GetRoot().DescendantTrivia()
            .Where(trivia => trivia.Kind() is SyntaxKind.SingleLineCommentTrivia or SyntaxKind.MultiLineCommentTrivia)
            .Where(trivia => trivia.ToString().Contains(marker, StringComparison.OrdinalIgnoreCase))
            .Select(trivia => new Comment(trivia.ToString(), trivia.GetLocation().Line(), trivia.SpanStart > trivia.Token.SpanStart))];
}
