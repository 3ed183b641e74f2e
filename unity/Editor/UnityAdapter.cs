#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Playproof.Core.Editing;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Playproof.Editor
{
    internal sealed class UnityAdapter : IUnity, IEditor, IScripts
    {
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly Action? signalTick = UnityInternals.SignalTick;

        public UnityAdapter(ITestRunner testRunner) => TestRunner = testRunner;

        public IEditor Editor => this;
        public IScripts Scripts => this;
        public ITestRunner TestRunner { get; }
        public ITextStore Session { get; } = new SessionAdapter();
        public IEditorPrefs EditorPrefs { get; } = new EditorPrefsAdapter();
        public IPlayerPrefs PlayerPrefs { get; } = new PlayerPrefsAdapter();
        public double NowMs => clock.Elapsed.TotalMilliseconds;

        public string ProjectPath => Path.GetDirectoryName(Application.dataPath);
        public string UnityVersion => Application.unityVersion;
        public string PackageVersion => UnityEditor.PackageManager.PackageInfo.FindForAssembly(typeof(UnityAdapter).Assembly)?.version ?? "unknown";
        public bool IsPlaying => EditorApplication.isPlaying || EditorApplication.isPlayingOrWillChangePlaymode;
        public bool IsPaused => EditorApplication.isPaused;
        public int GameFrames => Time.frameCount;
        public IReadOnlyList<string> MissingInternals => UnityInternals.Missing;
        public bool IsCompilingOrImporting => EditorApplication.isCompiling || EditorApplication.isUpdating;
        public bool CompilationFailed => EditorUtility.scriptCompilationFailed;

        public IReadOnlyList<string> DirtyScenes
        {
            get
            {
                var scenes = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt);
                var names = scenes.Where(scene => scene.isDirty).Select(scene => string.IsNullOrEmpty(scene.path) ? "Untitled" : scene.path).ToList();
                // A run closes Prefab Mode, which asks about its changes in a dialog too.
                var prefab = PrefabStageUtility.GetCurrentPrefabStage();
                if (prefab != null && prefab.scene.isDirty) names.Add(prefab.assetPath);
                return names;
            }
        }

        public void Wake() => signalTick?.Invoke();
        public void EnterPlayMode() => EditorApplication.EnterPlaymode();
        public void ClearStartScene() => EditorSceneManager.playModeStartScene = null;
        public void ExitPlayMode() => EditorApplication.ExitPlaymode();
        public void Refresh() => AssetDatabase.Refresh();
        public void RequestCompilation() => CompilationPipeline.RequestScriptCompilation();
        public void RequestReload() => EditorUtility.RequestScriptReload();

        public bool StartAtFirstBuildScene()
        {
            var first = EditorBuildSettings.scenes.FirstOrDefault(scene => scene.enabled);
            if (first == null || EditorSceneManager.playModeStartScene != null) return false;
            EditorSceneManager.playModeStartScene = AssetDatabase.LoadAssetAtPath<SceneAsset>(first.path);
            return true;
        }
    }
}
