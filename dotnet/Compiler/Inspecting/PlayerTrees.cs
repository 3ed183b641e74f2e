namespace Playproof.Compiler;

/// <summary>An assembly's files as each player's symbols select their branches. Files that select the same share a tree.</summary>
internal sealed class PlayerTrees
{
    private readonly IReadOnlyList<PlayerBuild> builds;
    private readonly Dictionary<SyntaxTree, SyntaxTree[]> trees;
    private readonly List<Lazy<CSharpCompilation>> compilations;

    public PlayerTrees(CSharpCompilation editor, IReadOnlyList<PlayerBuild> builds)
    {
        this.builds = builds;
        trees = editor.SyntaxTrees.AsParallel().ToDictionary(tree => tree, ForEachBuild);
        compilations = [.. builds.Select((_, index) => new Lazy<CSharpCompilation>(() =>
            editor.RemoveAllSyntaxTrees().AddSyntaxTrees(editor.SyntaxTrees.Select(tree => trees[tree][index]))))];
    }

    public IEnumerable<(List<string> Builds, SemanticModel Model)> OthersThan(SyntaxTree editor) =>
        Enumerable.Range(0, builds.Count).GroupBy(index => trees[editor][index]).Where(same => same.Key != editor)
            .Select(same => (same.Select(index => builds[index].Name).ToList(), compilations[same.First()].Value.GetSemanticModel(same.Key)));

    private SyntaxTree[] ForEachBuild(SyntaxTree editor)
    {
        var tested = Branches(editor).SelectMany(branch => branch.DescendantTokens()).Select(token => token.ValueText).ToHashSet();
        string SymbolsOf(IEnumerable<string> defines) => string.Join(' ', defines.Where(tested.Contains).Order());
        var bySymbols = new Dictionary<string, SyntaxTree> { [SymbolsOf(editor.Options.PreprocessorSymbolNames)] = editor };
        return [.. builds.Select(build =>
        {
            var symbols = SymbolsOf(build.Defines);
            if (bySymbols.TryGetValue(symbols, out var known)) return known;
            var parsed = CSharpSyntaxTree.ParseText(editor.GetText(), Inspector.ParseOptions(build.Defines), editor.FilePath);
            return bySymbols[symbols] = bySymbols.Values.FirstOrDefault(each => Taken(each).SequenceEqual(Taken(parsed))) ?? parsed;
        })];
    }

    private static IEnumerable<bool> Taken(SyntaxTree tree) => Branches(tree).Select(branch => branch.BranchTaken);

    private static IEnumerable<BranchingDirectiveTriviaSyntax> Branches(SyntaxTree tree) => tree.Directives().OfType<BranchingDirectiveTriviaSyntax>();
}
