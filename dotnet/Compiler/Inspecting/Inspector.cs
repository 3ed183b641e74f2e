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
        var players = new PlayerTrees(compilation, request.Builds);
        var ids = new SymbolIds();
        var files = compilation.SyntaxTrees.AsParallel().AsOrdered().Select(tree =>
        {
            var editor = new NameBinder(compilation.GetSemanticModel(tree), ids);
            var others = players.OthersThan(tree).Select(each => new PlayerReading(each.Builds, Read(new(each.Model, ids), editor, request.CommentMarker)));
            return new FileFacts(tree.FilePath, Read(editor, null, request.CommentMarker), [.. others]);
        });
        var syntaxErrors = compilation.SyntaxTrees.SelectMany(tree => tree.GetDiagnostics().Where(each => each.Severity == DiagnosticSeverity.Error).Take(1));
        return new([.. files], DeclaredTests.Find(compilation), [.. syntaxErrors.Select(error => FileReview.Describe(error, null))]);
    }

    public static CSharpParseOptions ParseOptions(IEnumerable<string> defines) =>
        new(LanguageVersion.Latest, DocumentationMode.None, preprocessorSymbols: defines.Where(SyntaxFacts.IsValidIdentifier));

    private static Reading Read(NameBinder binder, NameBinder? editor, string marker)
    {
        var declarations = new DeclarationFinder(binder);
        return new(new UseFinder(binder, editor).Find(), declarations.Namespaces(), declarations.Types(), CommentFinder.Find(binder.Model.SyntaxTree, marker));
    }
}
