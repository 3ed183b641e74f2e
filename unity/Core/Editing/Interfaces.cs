#nullable enable
using System;
using System.Collections.Generic;

namespace Playproof.Core.Editing
{
    // All that Core asks of Unity. Every member is used on the main thread only, unless it says otherwise.

    public interface IEditor
    {
        string ProjectPath { get; }
        string UnityVersion { get; }
        string PackageVersion { get; }

        /// <summary>Also while Play Mode is being entered or left.</summary>
        bool IsPlaying { get; }
        bool IsPaused { get; }
        int GameFrames { get; }
        IReadOnlyList<string> DirtyScenes { get; }

        /// <summary>Members reached by reflection that this version of Unity lacks.</summary>
        IReadOnlyList<string> MissingInternals { get; }

        /// <summary>Asks for an update soon, without taking focus. Called from another thread.</summary>
        void Wake();
        void EnterPlayMode();
        void ExitPlayMode();

        /// <summary>Has Play Mode start where a build does. False if the developer has chosen a scene for that, or a build has none.</summary>
        bool StartAtFirstBuildScene();
        void ClearStartScene();
    }

    public interface IScripts
    {
        bool IsCompilingOrImporting { get; }
        bool CompilationFailed { get; }

        void Refresh();
        void RequestCompilation();
        void RequestReload();
    }

    public interface ITestRunner
    {
        /// <summary>The ids of every job in progress, the user's own too. Null if this test framework does not tell.</summary>
        IReadOnlyList<string>? ActiveJobs { get; }
        bool CanCancel { get; }

        /// <returns>The job's id.</returns>
        string Execute(string mode, IReadOnlyList<TestFilter> filters);
        void Cancel(string job);
        void CountTests(string mode, Action<int> onCounted);
    }

    /// <summary>A node of the test runner's results.</summary>
    public interface IResultNode
    {
        IEnumerable<IResultNode> Children { get; }
        string State { get; }

        Outcome Describe();
    }

    /// <summary>SessionState or EditorPrefs.</summary>
    public interface ITextStore
    {
        /// <summary>Null stands for an absent key.</summary>
        string? this[string key] { get; set; }
    }

    public interface IEditorPrefs : ITextStore
    {
        int? GetInt(string key);
        void SetInt(string key, int? value);

        /// <summary>Has the Editor read its throttling settings again.</summary>
        void Apply();
    }

    public interface IPlayerPrefs
    {
        void DeleteAll();
        void SetString(string key, string value);
        void SetInt(string key, int value);
        void SetFloat(string key, float value);
        void Save();
    }

    public interface IUnity
    {
        IEditor Editor { get; }
        IScripts Scripts { get; }
        ITestRunner TestRunner { get; }

        /// <summary>Outlasts a domain reload, and game code cannot clear it as it can PlayerPrefs.</summary>
        ITextStore Session { get; }
        IEditorPrefs EditorPrefs { get; }
        IPlayerPrefs PlayerPrefs { get; }

        /// <summary>A clock that never goes back. Read from any thread.</summary>
        double NowMs { get; }
    }
}
