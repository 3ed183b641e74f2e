#nullable enable
using System;
using System.Linq;
using Playproof.Core.Worlds;
using UnityEditor;
using UnityEngine;

namespace Playproof.VRChat
{
    /// <summary>Lets Play Mode runs finish. The SDK's allowlist is a static, so each script domain needs this.</summary>
    internal static class RunnerListeners
    {
#if PLAYPROOF_LISTENERS_SURVIVE
        private static bool AreAtRisk => false;
#else
        private static bool AreAtRisk => true;
#endif

        [InitializeOnLoadMethod]
        private static void Allow()
        {
            if (!AreAtRisk) return;
            var assemblies = AppDomain.CurrentDomain.GetAssemblies();
            var filter = assemblies.Select(assembly => assembly.GetType(EventAllowlist.Filter)).FirstOrDefault(type => type != null);
            var runner = assemblies.Where(assembly => assembly.GetName().Name is "UnityEngine.TestRunner" or "UnityEditor.TestRunner");
            if (EventAllowlist.Allow(filter, runner.SelectMany(assembly => assembly.GetTypes())) is not { } missing) return;
            var message = $"Playproof: a Play Mode run would never finish, since the VRChat SDK removes the test runner's listeners. Playproof cannot find {missing}. Update Playproof, or the test framework to 1.4.4.";
            Debug.LogWarning(message);
            EditorApplication.playModeStateChanged += change =>
            {
                if (change != PlayModeStateChange.ExitingEditMode || GameObject.Find("Code-based tests runner") == null) return;
                Debug.LogError(message);
                if (Application.isBatchMode) EditorApplication.Exit(1);
                else EditorApplication.isPlaying = false;
            };
        }
    }
}
