namespace Playproof.Compiler;

internal static class Preprocessing
{
    /// <summary>Those in branches that are not taken too.</summary>
    public static IEnumerable<DirectiveTriviaSyntax> Directives(this SyntaxTree tree)
    {
        for (var each = tree.GetRoot().GetFirstDirective(); each is not null; each = each.GetNextDirective()) yield return each;
    }

    public static bool IsInsideIf(this Location place) =>
        place.SourceTree?.Directives().TakeWhile(each => each.SpanStart < place.SourceSpan.Start)
            .Sum(each => each switch { IfDirectiveTriviaSyntax => 1, EndIfDirectiveTriviaSyntax => -1, _ => 0 }) > 0;
}
