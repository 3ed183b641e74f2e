#nullable enable
using System;
using System.Linq;

namespace Playproof.Core.Game
{
    internal static class Screens
    {
        private const int NamesShown = 30;

        public static IGameScreen Require(GameHost host) => host.Screen ?? throw new BridgeException(Outcome.NeedsScreen, "The game has no screen here.");

        /// <param name="target">An element's name, the end of its path, or else its text.</param>
        public static Answer Click(IGameScreen screen, string target)
        {
            var widgets = screen.Widgets.ToList();
            var paths = widgets.GroupBy(each => each.Path).SelectMany(alike => alike.Select((each, index) => (each, Path: alike.Count() > 1 ? $"{each.Path}#{index + 1}" : each.Path)))
                .ToDictionary(pair => pair.each, pair => pair.Path);
            var found = widgets.FindAll(each => new[] { each.Path, paths[each] }.Any(path => ("/" + path).EndsWith("/" + target, StringComparison.Ordinal)));
            if (found.Count == 0) found = widgets.FindAll(each => each.Text.Trim() == target);
            if (found.Count == 1) return found[0].Click() is { } obstacle ? Verdict.Failed(obstacle) : Verdict.Ok();
            var names = string.Join(", ", (found.Count > 0 ? found : widgets).Select(each => paths[each]).Take(NamesShown));
            throw new BridgeException(Outcome.Invalid, found.Count > 0 ? $"{found.Count} elements match. Give one's path: {names}" : $"No visible element has that name or text. These are visible: {names}");
        }
    }

    /// <summary>An item of the key `screen`.</summary>
    internal readonly struct Shown
    {
        public readonly string Path;
        public readonly string Text;

        public Shown(string path, string text) => (Path, Text) = (path, text);
    }

    internal sealed class ScreenshotErrand : Errand
    {
        private const int TimeoutMs = 10_000;

        private Answer? answer;

        public ScreenshotErrand(ICall call, IGameScreen screen, string view) : base(call, null, TimeoutMs) =>
            screen.Capture(view, png => answer = new Answer { Outcome = Outcome.Ok, Image = Convert.ToBase64String(png) }, reason => answer = Verdict.Failed(reason));

        public override Answer? Advance(bool isNewFrame) => answer ?? (IsLate ? Verdict.Failed("No frame was drawn. Make the game's view visible.") : null);
    }
}
