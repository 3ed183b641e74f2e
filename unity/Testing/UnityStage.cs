#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Game;
using Playproof.Core.Testing;
using Playproof.Runtime;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Playproof.Testing
{
    internal sealed class UnityStage : IStage
    {
        /// <summary>Always the same, since ClientSim keeps saved data by the scene's name.</summary>
        private const string EmptySceneName = "PlayproofTest";

        public GameHost Host => new UnityHost { IsForTest = true };

        /// <summary>It is loaded in the next frame, in place of all others. So it is the active one even for Awake and for scene processors, such as UdonSharp's.</summary>
        public static Scene Load(string path)
        {
#if UNITY_EDITOR
            // For a missing one Unity only logs an error.
            var exists = UnityEditor.AssetDatabase.LoadAssetAtPath<UnityEditor.SceneAsset>(path) != null;
            var scene = exists ? UnityEditor.SceneManagement.EditorSceneManager.LoadSceneInPlayMode(path, new LoadSceneParameters(LoadSceneMode.Single)) : default;
#else
            var scene = SceneUtility.GetBuildIndexByScenePath(path) >= 0 ? SceneManager.LoadScene(path, new LoadSceneParameters(LoadSceneMode.Single)) : default;
#endif
            return scene.IsValid() ? scene : throw new PlayproofException($"There is no scene at \"{path}\". Give its path from the project's root. A player has only the scenes of the build.");
        }

        public Action RememberTime()
        {
            var times = (Time.timeScale, Time.fixedDeltaTime, Time.maximumDeltaTime, Time.maximumParticleDeltaTime, Time.captureDeltaTime);
            var rates = (Application.targetFrameRate, QualitySettings.vSyncCount);
            return () =>
            {
                (Time.timeScale, Time.fixedDeltaTime, Time.maximumDeltaTime, Time.maximumParticleDeltaTime, Time.captureDeltaTime) = times;
                (Application.targetFrameRate, QualitySettings.vSyncCount) = rates;
            };
        }

        public IStageScene OpenScene(string? path) =>
            Application.isPlaying ? new OpenedScene(path) : throw new PlayproofException(PlayModeTest.NeedsPlayMode);

        public void CollectGarbage()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        public void Attach(IBridgeInLoop bridge) => BridgeRunner.Attach(bridge);

        public void Detach() => BridgeRunner.Detach();

        /// <summary>Also those that are being loaded or unloaded.</summary>
        private static Scene[] AllScenes() => Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToArray();

        private sealed class OpenedScene : IStageScene
        {
            private readonly HashSet<Scene> kept = new(AllScenes());
            private readonly HashSet<Scene> unloading = new();
            private readonly Scene scene;
            private Scene rest = SceneManager.GetActiveScene();

            public OpenedScene(string? path)
            {
                scene = path == null ? SceneManager.CreateScene(EmptySceneName) : Load(path);
                if (path == null) SceneManager.SetActiveScene(scene);
            }

            public bool IsLoaded => scene.isLoaded;

            public Func<bool> Close()
            {
                Unload();
                return Unload;
            }

            /// <summary>True once all are gone. A load that the test began may still land.</summary>
            private bool Unload()
            {
                var ours = AllScenes().Except(kept).ToArray();
                if (ours.Length == 0) return true;
                // Unity never unloads its last scene. The test runner itself outlasts its own.
                if (!rest.isLoaded) kept.Add(rest = SceneManager.CreateScene($"Playproof {Guid.NewGuid():N}"));
                SceneManager.SetActiveScene(rest);
                foreach (var each in ours.Where(each => each.isLoaded && unloading.Add(each))) SceneManager.UnloadSceneAsync(each);
                return false;
            }
        }
    }
}
