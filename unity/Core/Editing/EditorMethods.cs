#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Playproof.Core.Editing
{
    /// <summary>What each request does.</summary>
    internal sealed class EditorMethods
    {
        private readonly IUnity unity;
        private readonly Pulse pulse;
        private readonly ScriptWatch scripts;
        private readonly TestJobs jobs;
        private readonly PlaySession play;

        public EditorMethods(IUnity unity, Pulse pulse, ScriptWatch scripts, TestJobs jobs, PlaySession play) =>
            (this.unity, this.pulse, this.scripts, this.jobs, this.play) = (unity, pulse, scripts, jobs, play);

        public Dictionary<string, Action<RpcCall>> Handlers(MainThreadQueue queue)
        {
            Action<RpcCall> OnMainThread(Func<RpcCall, object> answer) => queue.Deferred(call => call.Reply(answer(call)));
            return new()
            {
                [Methods.Status] = call =>
                {
                    jobs.Lease.Renew(call.Params<StatusParams>().JobId, call.Connection);
                    call.Reply(ReadStatus());
                },
                [Methods.Cancel] = call =>
                {
                    jobs.Lease.Cancel(call.Params<CancelParams>().JobId);
                    call.Reply(ReadStatus());
                },
                [Methods.Inspect] = OnMainThread(_ => Obstacle() ?? scripts.Settle()),
                [Methods.Refresh] = OnMainThread(_ => Obstacle() ?? Do(scripts.Refresh)),
                [Methods.Start] = OnMainThread(Start),
                [Methods.Play] = OnMainThread(call => Play(call.Params<PlayParams>().Folder)),
                [Methods.StopPlay] = OnMainThread(call => play.Folder == call.Params<PlayParams>().Folder ? Do(play.Stop) : Activity() ?? Do(() => { })),
                [Methods.FlushPrefs] = OnMainThread(_ => Do(unity.PlayerPrefs.Save)),
                [Methods.ReplacePrefs] = OnMainThread(call => Activity() ?? Do(() => ReplacePrefs(call.Params<ReplacePrefsParams>()))),
                [Methods.Internals] = OnMainThread(_ => new Internals { Missing = unity.Editor.MissingInternals, CanCancel = unity.TestRunner.CanCancel }),
                [Methods.ListTests] = queue.Deferred(call => unity.TestRunner.CountTests(call.Params<ListParams>().Mode, count => call.Reply(new ListResult { Count = count }))),
                [Methods.Reload] = OnMainThread(call => Activity() ?? Do(() => Reload(call.Params<ReloadParams>()))),
            };
        }

        private static Readiness Do(Action action)
        {
            action();
            return new Readiness { State = ReadyState.Ready };
        }

        private Status ReadStatus()
        {
            var status = pulse.Read();
            (status.JobId, status.WriteFault) = (jobs.Lease.JobId, jobs.WriteFault);
            return status;
        }

        /// <summary>What must not be interrupted.</summary>
        private Readiness? Activity() => jobs.Busy ?? (unity.Editor.IsPlaying ? new Readiness { State = ReadyState.Playing } : null);

        private Readiness? Obstacle()
        {
            if (Activity() is { } activity) return activity;
            // Without that list, nobody could say when the tests have stopped and the saves may be restored.
            if (unity.TestRunner.ActiveJobs == null) return new Readiness { State = ReadyState.Unsupported, Names = unity.Editor.MissingInternals };
            var scenes = unity.Editor.DirtyScenes;
            return scenes.Count > 0 ? new Readiness { State = ReadyState.DirtyScenes, Names = scenes } : null;
        }

        private Readiness Start(RpcCall call)
        {
            var request = call.Params<StartParams>();
            if (jobs.WasStarted(request.JobId)) return new Readiness { State = ReadyState.Ready };
            var readiness = Obstacle() ?? scripts.Settle();
            if (readiness.State == ReadyState.Ready) jobs.Start(request, call.Connection);
            return readiness;
        }

        private Readiness Play(string folder)
        {
            if (play.Folder == folder) return new Readiness { State = ReadyState.Ready };
            var readiness = Obstacle() ?? scripts.Settle();
            if (readiness.State == ReadyState.Ready) play.Start(folder);
            return readiness;
        }

        private void Reload(ReloadParams request)
        {
            if (pulse.Loads <= request.Loads) unity.Scripts.RequestReload();
        }

        private void ReplacePrefs(ReplacePrefsParams request)
        {
            // Every entry is checked before anything is deleted.
            var setters = request.Prefs.Select(SetterOf).ToArray();
            unity.PlayerPrefs.DeleteAll();
            foreach (var set in setters) set();
            unity.PlayerPrefs.Save();
        }

        private Action SetterOf(PrefValue pref) => pref switch
        {
            { Type: PrefType.String, Text: { } text } => () => unity.PlayerPrefs.SetString(pref.Key, text),
            { Type: PrefType.Int, Bits: { } bits } => () => unity.PlayerPrefs.SetInt(pref.Key, bits),
            { Type: PrefType.Float, Bits: { } bits } => () => unity.PlayerPrefs.SetFloat(pref.Key, BitConverter.ToSingle(BitConverter.GetBytes(bits), 0)),
            _ => throw new FormatException($"The PlayerPrefs key {pref.Key} has no value of the type {pref.Type}."),
        };
    }
}
