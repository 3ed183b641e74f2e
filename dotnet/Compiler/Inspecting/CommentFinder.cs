namespace Playproof.Compiler;

/// <summary>Finds the comments that hold a marker, and the code that each is about.</summary>
internal static class CommentFinder
{
    public static List<Comment> Find(SyntaxTree tree, string marker) =>
        !tree.GetText().ToString().Contains(marker, StringComparison.OrdinalIgnoreCase) ? [] :
        [.. tree.GetRoot().DescendantTrivia()
            .Where(trivia => trivia.Kind() is SyntaxKind.SingleLineCommentTrivia or SyntaxKind.MultiLineCommentTrivia)
            .Where(trivia => trivia.ToString().Contains(marker, StringComparison.OrdinalIgnoreCase))
            .Select(Describe)];

    private static Comment Describe(SyntaxTrivia comment)
    {
        var (line, token) = (comment.GetLocation().Line(), comment.Token);
        var subject = token.Parent?.FirstAncestorOrSelf<SyntaxNode>(node => node is StatementSyntax or MemberDeclarationSyntax or UsingDirectiveSyntax);
        if (subject is null || token.Kind() is SyntaxKind.OpenBraceToken or SyntaxKind.CloseBraceToken) return new(comment.ToString(), line, line, line);

        var body = subject.DescendantNodes().FirstOrDefault(node => node is StatementSyntax or MemberDeclarationSyntax or AccessorListSyntax);
        var last = body is null || body.SpanStart < token.SpanStart ? subject.GetLastToken() : body.GetFirstToken().GetPreviousToken();
        var followsCode = comment.SpanStart > token.SpanStart;
        var from = followsCode && token == last ? subject.GetLocation().Line() : line;
        return new(comment.ToString(), from, followsCode ? line : last.GetLocation().Line(), line);
    }
}
