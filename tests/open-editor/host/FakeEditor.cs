#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Playproof.Core.Editing;

namespace StandIn
{
    /// <summary>The Editor's main loop, compiler and reloads. Everything of Core is dropped at a reload.</summary>
    internal sealed class FakeEditor : IUnity, IEditor, IScripts
    {
        private const int CompileFrames = 5;

        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly AutoResetEvent woken = new(false);
        private readonly FakeSession session = new();
        private IReadOnlyList<ScriptedTest>? compiledTests;
        private int compileFramesLeft;
        private bool isReloading;
        private bool wantsReload;
        private bool hasCompiled;
        private bool isEnteringPlay;
        private Lab.LabHost? game;

        public volatile Scenario Scenario;

        public FakeEditor(Scenario scenario)
        {
            Scenario = scenario;
            CompilationFailed = scenario.FailedBeforeLoad;
            Runner = new FakeRunner(this);
            Prefs = new FakePlayerPrefs(scenario);
            EditorPrefs = new FakeEditorPrefs(scenario.EditorPrefsFile);
            Service = new EditorService(this);
        }

        public EditorService Service { get; private set; }
        public FakeRunner Runner { get; }
        public FakePlayerPrefs Prefs { get; }
        public IReadOnlyList<ScriptedTest> LoadedTests => compiledTests ?? Scenario.Tests;
        public int Frames { get; private set; }
        public int Reloads { get; private set; }
        public int Refreshes { get; private set; }
        public bool HasStartScene { get; private set; }
        public bool IsHeld { get; private set; }

        public IEditor Editor => this;
        public IScripts Scripts => this;
        public ITestRunner TestRunner => Runner;
        public ITextStore Session => session;
        public IEditorPrefs EditorPrefs { get; }
        public IPlayerPrefs PlayerPrefs => Prefs;
        public double NowMs => clock.Elapsed.TotalMilliseconds + Scenario.ClockAheadMs;
        public string ProjectPath => Scenario.Project;
        public string UnityVersion => Scenario.UnityVersion;
        public string PackageVersion => "0.0.0-stand-in";
        public bool IsPlaying => Scenario.Playing || Runner.IsPlaying || isEnteringPlay || game != null;
        public bool IsPaused => Scenario.Paused;
        public int GameFrames { get; private set; }
        public IReadOnlyList<string> DirtyScenes => Scenario.DirtyScenes;
        public IReadOnlyList<string> MissingInternals => Scenario.MissingInternals;
        public bool IsCompilingOrImporting => compileFramesLeft > 0 || Scenario.CompilesForever;
        public bool CompilationFailed { get; private set; }

        public void Wake() => woken.Set();
        public bool StartAtFirstBuildScene() => HasStartScene = true;
        public void ClearStartScene() => HasStartScene = false;
        public void EnterPlayMode() => (isEnteringPlay, wantsReload) = (true, !Scenario.KeepsDomainOnPlay);
        public void RequestReload() => wantsReload = true;

        public void ExitPlayMode()
        {
            if (game == null) Runner.CancelAsUser();
            game?.Quit();
            game = null;
        }

        public void RequestCompilation()
        {
            compileFramesLeft = CompileFrames;
            Service.Scripts.OnCompilationStarted();
        }

        public void Refresh()
        {
            Refreshes++;
            var hasChanges = Scenario.CompileErrors != null ? !Scenario.FailedBeforeLoad : CompilationFailed || (Scenario.TestsOnDisk != null && !hasCompiled);
            if (hasChanges) RequestCompilation();
            if (Scenario.CutsReplies && Refreshes % 2 == 1) BeginReload();
        }

        /// <summary>The new domain is built when control is back in the loop.</summary>
        public void BeginReload()
        {
            Service.BeforeReload();
            (isReloading, wantsReload) = (true, false);
        }

        public void Update()
        {
            // Unfocused, it gets no update at all unless it is woken.
            if (!Scenario.Unfocused) Thread.Sleep(Runner.IsRunning && !Scenario.Tests.Any(test => test.Waits) ? 0 : 2);
            else if (!woken.WaitOne(20)) return;
            Hold(() => Scenario.Blocked);
            Frames++;
            if (IsPlaying && !Scenario.GameStalled && !Scenario.Paused) GameFrames++;
            if (wantsReload) BeginReload();
            FinishReload();
            Service.Tick();
            FinishReload();
            if (compileFramesLeft > 0 && --compileFramesLeft == 0) FinishCompilation();
            Runner.Step();
            FinishReload();
            UpdateGame();
        }

        private void UpdateGame()
        {
            if (isEnteringPlay && !wantsReload)
            {
                game = new Lab.LabHost(Scenario.SaveFolder);
                game.Start(session[Playproof.Core.Game.GameBridge.FolderVariable]);
                isEnteringPlay = false;
            }
            if (game?.Update() == false) game = null;
        }

        private void FinishCompilation()
        {
            CompilationFailed = Scenario.CompileErrors != null;
            Service.Scripts.OnAssemblyCompiled("Game", Scenario.CompileErrors ?? new CompileError[0]);
            if (CompilationFailed) return;
            hasCompiled = true;
            wantsReload = !Scenario.SkipsReloadAfterCompile;
        }

        private void FinishReload()
        {
            if (!isReloading) return;
            Hold(() => Scenario.HoldsReload);
            if (Scenario.LosesSession) session.Values.Clear();
            if (hasCompiled) compiledTests = Scenario.TestsOnDisk;
            (Lab.Farm.World, Lab.Farm.Quitting, Lab.Farm.Page) = (null, null, "menu");
            isReloading = false;
            Service = new EditorService(this);
            Reloads++;
        }

        private void Hold(Func<bool> isHeld)
        {
            while (IsHeld = isHeld()) Thread.Sleep(5);
        }
    }
}
