#nullable enable
using System;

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
