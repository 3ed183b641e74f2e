using System;
using Playproof.Core.Game;
using Playproof.Core.Testing;

namespace Playproof.Testing
{
    /// <summary>Only an Edit Mode test comes here, and it fails in Unity for the same reason.</summary>
    internal sealed class UnityStage : IStage
    {
        public GameHost Host => new();

        public IStageScene OpenScene(string? path) => throw new PlayproofException(PlayModeTest.NeedsPlayMode);
        public Action RememberTime() => () => { };
        public void CollectGarbage() { }
        public void Attach(IBridgeInLoop bridge) { }
        public void Detach() { }
    }
}
