#nullable enable
using System.Collections.Generic;
using Playproof.Core;
using Playproof.Core.Editing;

namespace StandIn
{
    /// <summary>What the stand-in is told to be. tests/support/open-editor.ts describes each field.</summary>
    public sealed class Scenario
    {
        public string Project = "";
        public string EditorPrefsFile = "";
        [MayBeAbsent] public string? PlayerPrefsFile, SaveFolder;
        [MayBeAbsent] public string UnityVersion = "6000.0.40f1";
        [MayBeAbsent] public IReadOnlyList<ScriptedTest> Tests = new ScriptedTest[0];
        [MayBeAbsent] public IReadOnlyList<ScriptedTest>? TestsOnDisk;
        [MayBeAbsent] public IReadOnlyList<ScriptedFixture> Fixtures = new ScriptedFixture[0];
        [MayBeAbsent] public IReadOnlyList<CompileError>? CompileErrors;
        [MayBeAbsent] public IReadOnlyList<PrefValue> PlayerPrefs = new PrefValue[0];
        [MayBeAbsent] public IReadOnlyList<string> DirtyScenes = new string[0];
        [MayBeAbsent] public IReadOnlyList<string> MissingInternals = new string[0];
        [MayBeAbsent] public bool Playing, Paused, UserRun, Blocked, Unfocused, GameStalled, BatchMode, ImportWorker, OldFramework;
        [MayBeAbsent] public bool ReloadsAtEveryStep, RepeatsCallbacks, CutsReplies, HoldsReload, LosesSession, SkipsReloadAfterCompile;
        [MayBeAbsent] public bool CompilesForever, FailedBeforeLoad, NeverCallsBack, Released, KeepsDomainOnPlay;
        [MayBeAbsent] public string? RunnerError;
        [MayBeAbsent] public double ClockAheadMs;
    }

    public sealed class ScriptedTest
    {
        public string Name = "", Assembly = "", Mode = "", Fixture = "", Method = "", State = "";
        [MayBeAbsent] public string? Key, Message, StackTrace, Output, FinalState;
        [MayBeAbsent] public IReadOnlyList<string> Categories = new string[0], Logs = new string[0], Deletes = new string[0];
        [MayBeAbsent] public Dictionary<string, object?> Writes = new();
        [MayBeAbsent] public bool Explicit, ClearsPrefs, Waits, Blocks, Crashes, Silent, NotInFinalTree, NeverFinishes;
        [MayBeAbsent] public int Reloads;
    }

    public sealed class ScriptedFixture
    {
        public string Name = "", State = "";
        [MayBeAbsent] public string? Message;
        [MayBeAbsent] public bool FailsChildren;
        [MayBeAbsent] public int UnnamedFailures;
    }
}
