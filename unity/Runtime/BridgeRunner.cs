#nullable enable
using System.Runtime.CompilerServices;
using Playproof.Core.Game;
using UnityEngine;
using UnityEngine.SceneManagement;

// Nothing refers to this assembly, so the linker would otherwise drop it.
[assembly: UnityEngine.Scripting.AlwaysLinkAssembly]
[assembly: InternalsVisibleTo("Playproof.Testing")]
[assembly: InternalsVisibleTo("Playproof.VRChat")]

namespace Playproof.Runtime
{
    /// <summary>Starts Core's bridge if Playproof started the game, and passes Unity's events to it.</summary>
    [DefaultExecutionOrder(32000), AddComponentMenu("")]
    internal sealed class BridgeRunner : MonoBehaviour
    {
        private static IBridgeInLoop? bridge;

        private Clock clock;
        private float ownTimeScale = 1;
        private float ownCaptureStep;
        private bool ranInBackground;

        public static BridgeRunner? Instance { get; private set; }

        public bool HasHadFrame { get; private set; }

        /// <summary>For a Play Mode test, which has a bridge of its own.</summary>
        public static void Attach(IBridgeInLoop own)
        {
            Listen(own);
            StartRunner();
        }

        public static void Detach()
        {
            if (Instance != null) DestroyImmediate(Instance.gameObject);
            Listen(null);
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void StartBridge()
        {
#if UNITY_EDITOR
            Listen(GameBridge.StartIfAsked(new UnityHost(), UnityEditor.SessionState.GetString(GameBridge.FolderVariable, "")));
            if (bridge != null) UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += bridge.Dispose;
#else
            Listen(GameBridge.StartIfAsked(new UnityHost()));
#endif
        }

        private static void Listen(IBridgeInLoop? listener)
        {
            // With domain reload off, these are still the last play's.
            Application.logMessageReceivedThreaded -= OnLog;
            SceneManager.sceneLoaded -= OnSceneLoaded;
            bridge = listener;
            if (bridge == null) return;
            Application.logMessageReceivedThreaded += OnLog;
            SceneManager.sceneLoaded += OnSceneLoaded;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        private static void StartRunner()
        {
            if (bridge == null) return;
            Instance = new GameObject("Playproof").AddComponent<BridgeRunner>();
            DontDestroyOnLoad(Instance.gameObject);
        }

        private static void OnLog(string message, string stackTrace, UnityEngine.LogType type) => bridge?.Log(type.ToString(), message, stackTrace);

        private static void OnSceneLoaded(Scene scene, LoadSceneMode mode) => bridge?.OnSceneLoaded(scene.name);

        private void Awake() => (ranInBackground, Application.runInBackground) = (Application.runInBackground, true);

        private void LateUpdate()
        {
            if (bridge == null) return;
            HasHadFrame = true;
            bridge.Tick();
            SetClock(bridge.Clock);
            if (!bridge.WantsToQuit) return;
#if UNITY_EDITOR
            UnityEditor.EditorApplication.ExitPlaymode();
#else
            Application.Quit();
#endif
        }

        private void OnDestroy()
        {
            SetClock(Clock.Running);
            Application.runInBackground = ranInBackground;
            bridge?.Dispose();
        }

        /// <summary>A paused game still draws, so its screenshots are current. A stepped frame lasts one fixed step.</summary>
        private void SetClock(Clock wanted)
        {
            if (clock == Clock.Running && wanted == Clock.Running) return;
            // The game may set its own speed during a pause, as when it loads.
            if (clock != Clock.Paused || Time.timeScale != 0) ownTimeScale = Time.timeScale;
            if (clock != Clock.Stepping) ownCaptureStep = Time.captureDeltaTime;
            clock = wanted;
            Time.timeScale = clock == Clock.Paused ? 0 : ownTimeScale;
            Time.captureDeltaTime = clock == Clock.Stepping ? Time.fixedDeltaTime : ownCaptureStep;
        }
    }
}
