#nullable enable
using System;
using Playproof.Core.Game;

namespace Playproof.Core.Testing
{
    /// <summary>What a Play Mode test asks of the engine.</summary>
    public interface IStage
    {
        GameHost Host { get; }

        /// <summary>Gives what puts the present time settings back.</summary>
        Action RememberTime();

        /// <summary>Begins to load it, or makes an empty one. Once loaded, it is the active one.</summary>
        IStageScene OpenScene(string? path);

        /// <summary>Also waits for the finalizers.</summary>
        void CollectGarbage();

        void Attach(IBridgeInLoop bridge);

        /// <summary>Also lifts that bridge's pause.</summary>
        void Detach();
    }

    public interface IStageScene
    {
        bool IsLoaded { get; }

        /// <summary>Begins to unload it, with any that came after it. Gives what carries that on, and tells whether it is done.</summary>
        Func<bool> Close();
    }
}
