#nullable enable
using System;
using Playproof.Core.Game;

namespace Playproof.Testing
{
    public enum SceneLifetime
    {
        /// <summary>Each test gets a fresh copy.</summary>
        PerTest,

        /// <summary>The tests of the class share one, so they must not change it.</summary>
        PerFixture,
    }

    /// <summary>The scene in which the tests of a class run. Without it, each gets an empty one.</summary>
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class TestSceneAttribute : Attribute
    {
        /// <param name="path">Such as <c>Assets/Scenes/Farm.unity</c>. Null is an empty scene.</param>
        public TestSceneAttribute(string? path = null) => Path = path;

        public string? Path { get; }
        public SceneLifetime Lifetime { get; set; }
    }
}

namespace Playproof.Core.Testing
{
    /// <summary>What a Play Mode test asks of the engine.</summary>
    public interface IStage
    {
        GameHost Host { get; }

        /// <summary>Gives what puts the present time settings back.</summary>
        Action RememberTime();

        /// <summary>Begins to load it beside the test runner's own. Once loaded, it is the active one.</summary>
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

        /// <summary>Begins to unload it, and gives what tells whether that is done.</summary>
        Func<bool> Close();
    }
}
