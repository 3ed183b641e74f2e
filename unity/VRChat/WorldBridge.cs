#nullable enable
using System.Collections;
using Playproof.Core;
using Playproof.Core.Worlds;
using Playproof.Runtime;
using Playproof.Testing;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Playproof.VRChat
{
    /// <summary>Exposes the world when Playproof has started Play Mode, and does nothing when anyone else has.</summary>
    internal static class WorldBridge
    {
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.AfterSceneLoad)]
        private static void Expose()
        {
            if (BridgeRunner.Instance == null) return;
            UnityHost.OtherSaveFolder = ClientSimAdapter.StorageFolder;
            var simulator = new ClientSimAdapter();
            var session = new WorldSession(simulator, ReloadScene);
            var commands = new WorldCommands(session, simulator, new UdonContent());
            commands.Expose();
            // Playproof reloads the script domain after each play, which ends both subscriptions.
            SceneManager.sceneLoaded += simulator.Scene.OnSceneLoaded;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.ExitingPlayMode) session.End();
            };
            simulator.Scene.OnSceneLoaded(SceneManager.GetActiveScene(), LoadSceneMode.Single);
            BridgeRunner.Instance.StartCoroutine(commands.Boot());
        }

        private static IEnumerator ReloadScene()
        {
            var scene = UnityStage.Load(SceneManager.GetActiveScene().path);
            yield return Routines.Until(() => scene.isLoaded);
            new UnityStage().CollectGarbage();
        }
    }
}
