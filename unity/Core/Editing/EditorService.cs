#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Threading;

namespace Playproof.Core.Editing
{
    /// <summary>The package for the life of one script domain. Core has no static state: the next domain starts from the session.</summary>
    public sealed class EditorService
    {
        private const string SessionKey = "Playproof.Session";
        private const string AnnouncementFile = "editor.json";
        private const int WakeIntervalMs = 10;
        private const int IdleIntervalMs = 100;

        private readonly IEditor editor;
        private readonly Announcement announcement;
        private readonly PrivateFolder folder;
        private readonly Throttling throttling;
        private readonly Pulse pulse;
        private readonly PlaySession play;
        private readonly MainThreadQueue queue = new();
        private readonly RpcServer server;
        private readonly Thread waker;
        private readonly ManualResetEventSlim stopping = new();
        private int framesToCheck;

        public EditorService(IUnity unity)
        {
            editor = unity.Editor;
            using var process = Process.GetCurrentProcess();
            announcement = new Announcement
            {
                Version = Protocol.Version,
                PackageVersion = editor.PackageVersion,
                Pid = process.Id,
                ProjectPath = editor.ProjectPath,
                Session = unity.Session[SessionKey] ??= Guid.NewGuid().ToString(),
            };
            pulse = new Pulse(unity);
            folder = new PrivateFolder(Path.Combine(editor.ProjectPath, "Library", "Playproof", "open-editor"), isRestricted: pulse.Loads > 1);
            throttling = new Throttling(unity.EditorPrefs, process.Id);
            Scripts = new ScriptWatch(unity);
            Jobs = new TestJobs(unity, folder, throttling);
            play = new PlaySession(unity, throttling);
            server = new RpcServer(new EditorMethods(unity, pulse, Scripts, Jobs, play).Handlers(queue));
            (announcement.Port, announcement.Token) = (server.Port, server.Token);
            waker = new Thread(KeepAwake) { IsBackground = true, Name = "Playproof waker" };
            waker.Start();
            Announce();
        }

        public ScriptWatch Scripts { get; }

        public TestJobs Jobs { get; }

        /// <summary>Why no client can find this Editor, if none can.</summary>
        public string? AnnouncementFault { get; private set; }

        /// <summary>Asset import workers load Editor code too, and a batch Editor is somebody's build unless it is asked to serve.</summary>
        public static bool ShouldServe(bool isImportWorker, bool isBatchMode) =>
            !isImportWorker && (!isBatchMode || Environment.GetEnvironmentVariable("PLAYPROOF_SERVE") == "1");

        public void Tick()
        {
            const int FramesBetweenChecks = 100;
            if (stopping.IsSet) return;
            pulse.Tick();
            Scripts.Tick();
            Jobs.Tick();
            play.Tick();
            queue.Drain();
            // Users delete Library/Playproof to clear its cache. A request may also have reloaded the domain.
            if (--framesToCheck > 0 || stopping.IsSet) return;
            framesToCheck = FramesBetweenChecks;
            if (AnnouncementFault != null || !File.Exists(folder.PathOf(AnnouncementFile))) Announce();
        }

        public void BeforeReload()
        {
            if (stopping.IsSet) return;
            // First, so that a client whose socket closes finds the reason.
            (announcement.Port, announcement.Token) = (null, null);
            Announce();
            Jobs.Lease.Detach();
            StopThreads();
            Jobs.Suspend();
            pulse.Suspend();
        }

        public void BeforeQuit()
        {
            if (stopping.IsSet) return;
            throttling.Restore();
            StopThreads();
            Attempt(() => File.Delete(folder.PathOf(AnnouncementFile)));
        }

        private void Announce() => Attempt(() => folder.Publish(AnnouncementFile, JsonWriter.Write(announcement)));

        private void Attempt(Action onDisk)
        {
            try
            {
                onDisk();
                AnnouncementFault = null;
            }
            catch (Exception error) when (PrivateFolder.IsFault(error))
            {
                AnnouncementFault = error.Message;
            }
        }

        private void StopThreads()
        {
            stopping.Set();
            server.Dispose();
            waker.Join();
        }

        private void KeepAwake()
        {
            var isWanted = false;
            while (!stopping.Wait(isWanted ? WakeIntervalMs : IdleIntervalMs))
            {
                isWanted = server.HasClients || Jobs.Lease.JobId != null;
                if (isWanted) editor.Wake();
            }
        }
    }
}
