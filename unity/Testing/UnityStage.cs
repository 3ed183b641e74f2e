#nullable enable
using System;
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

        /// <summary>It is loaded in the next frame.</summary>
        public static Scene Load(string path, LoadSceneMode mode)
        {
#if UNITY_EDITOR
            // For a missing one Unity only logs an error.
            var exists = UnityEditor.AssetDatabase.LoadAssetAtPath<UnityEditor.SceneAsset>(path) != null;
            var scene = exists ? UnityEditor.SceneManagement.EditorSceneManager.LoadSceneInPlayMode(path, new LoadSceneParameters(mode)) : default;
#else
            var scene = SceneUtility.GetBuildIndexByScenePath(path) >= 0 ? SceneManager.LoadScene(path, new LoadSceneParameters(mode)) : default;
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
            Application.isPlaying ? new OpenedScene(path) : throw new PlayproofException("A PlayModeTest needs Play Mode. Put it in an assembly that is not only for the Editor.");

        public void CollectGarbage()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        public void Attach(IBridgeInLoop bridge) => BridgeRunner.Attach(bridge);

        public void Detach() => BridgeRunner.Detach();

        private static Scene[] LoadedScenes() => Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).Where(each => each.isLoaded).ToArray();

        private sealed class OpenedScene : IStageScene
        {
            private readonly Scene before = SceneManager.GetActiveScene();
            private readonly Scene[] others = LoadedScenes();
            private readonly GameObject[] rootsBefore;
            private readonly Scene scene;

            public OpenedScene(string? path)
            {
                rootsBefore = before.GetRootGameObjects();
                scene = path == null ? SceneManager.CreateScene(EmptySceneName) : Load(path, LoadSceneMode.Additive);
                if (scene.isLoaded) SceneManager.SetActiveScene(scene);
                else SceneManager.sceneLoaded += Activate;
            }

            public bool IsLoaded => scene.isLoaded;

            /// <summary>With every scene that the test has loaded since.</summary>
            public Func<bool> Close()
            {
                SceneManager.sceneLoaded -= Activate;
                var ours = LoadedScenes().Except(others).ToArray();
                // A load in Single mode has taken the runner's scene away, and Unity never unloads its last.
                SceneManager.SetActiveScene(before.isLoaded ? before : SceneManager.CreateScene($"Playproof {Guid.NewGuid():N}"));
                var unloads = ours.Select(each => SceneManager.UnloadSceneAsync(each)).ToArray();
                return () => unloads.All(unload => unload == null || unload.isDone);
            }

            private void Activate(Scene loaded, LoadSceneMode mode)
            {
                if (loaded != scene) return;
                SceneManager.sceneLoaded -= Activate;
                SceneManager.SetActiveScene(scene);
                // What its Awake made went to the scene that was active then, and would outlive the test.
                foreach (var stray in before.GetRootGameObjects().Except(rootsBefore)) SceneManager.MoveGameObjectToScene(stray, scene);
            }
        }
    }
}
