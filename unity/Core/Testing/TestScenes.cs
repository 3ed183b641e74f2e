#nullable enable
using System;
using System.Collections;
using Playproof.Testing;

namespace Playproof.Core.Testing
{
    /// <summary>The one test scene that is open at a time.</summary>
    internal sealed class TestScenes
    {
        private readonly IStage stage;
        private IStageScene? scene;
        private Func<bool> isGone = () => true;
        private string? path;
        private object? keeper;

        public TestScenes(IStage stage) => this.stage = stage;

        public IEnumerator Open(TestSceneAttribute wanted, object fixture)
        {
            // A test may have loaded another scene in its place.
            if (keeper == fixture && scene is { IsLoaded: true }) yield break;
            yield return Close();
            path = wanted.Path;
            yield return Load();
            keeper = wanted.Lifetime == SceneLifetime.PerFixture ? fixture : null;
        }

        public IEnumerator Reload()
        {
            if (path == null) yield break;
            var kept = keeper;
            yield return Close();
            yield return Load();
            keeper = kept;
        }

        public void BeginClose()
        {
            var open = scene;
            (scene, keeper) = (null, null);
            isGone = open?.Close() ?? isGone;
        }

        public IEnumerator Close()
        {
            BeginClose();
            yield return Routines.Until(isGone);
            isGone = () => true;
        }

        private IEnumerator Load()
        {
            var opened = scene = stage.OpenScene(path);
            yield return Routines.Until(() => opened.IsLoaded);
            // The Editor drops the operation with which it loads. Finalized as Unity exits, that is reported to crash it.
            if (path != null) stage.CollectGarbage();
        }
    }
}
