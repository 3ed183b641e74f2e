#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace Playproof.Core.Game
{
    /// <summary>
    /// Lets Playproof drive a game. Start it on the main thread before the game's own code, call <see cref="Tick"/> once a
    /// frame, obey <see cref="Clock"/> and <see cref="WantsToQuit"/>, and dispose of it last.
    /// </summary>
    public sealed class GameBridge : IBridgeInLoop
    {
        public const string FolderVariable = "PLAYPROOF_BRIDGE";
        private const int UnownedMs = 30_000;

        private readonly string folder;
        private readonly Launch launch;
        private readonly GameHost host;
        private readonly LogBook logs;
        private readonly GameMethods methods;
        private readonly MainThreadQueue queue = new();
        private readonly RpcServer server;
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private volatile RpcConnection? owner;
        private long frame;
        private long lastFrameMs;
        private bool isDisposed;

        /// <param name="folder">The private folder that Playproof made for this life of the game.</param>
        private GameBridge(string folder, GameHost host)
        {
            (this.folder, this.host) = (folder, host);
            launch = JsonBinder.Parse<Launch>(File.ReadAllText(Path.Combine(folder, "launch.json")));
            SavedPrefs.Write(host.Prefs, launch.Prefs);
            logs = new LogBook(Path.Combine(folder, "errors.jsonl"), () => Frame);
            methods = new GameMethods(host, logs, () => Frame);

            var onMainThread = methods.Handlers;
            onMainThread[Methods.Describe] = call => call.Reply(methods.Describe(host.SaveFolder ?? Sandbox));
            onMainThread[Methods.Prefs] = call =>
            {
                SavedPrefs.Write(host.Prefs, call.Params<Prefs>().Entries);
                call.Reply(SavedPrefs.Read(host.Prefs, launch.PrefKeys));
            };
            onMainThread[Methods.Quit] = call =>
            {
                call.Reply(new Nothing());
                WantsToQuit = true;
            };
            var handlers = onMainThread.ToDictionary(each => each.Key, each => queue.Deferred(each.Value) + (_ => host.Wake()));
            handlers[Methods.Own] = call =>
            {
                owner ??= call.Connection;
                call.Reply(new Nothing());
            };
            handlers[Methods.Status] = call => call.Reply(new Status { Frame = Frame, SinceFrameMs = clock.ElapsedMilliseconds - Interlocked.Read(ref lastFrameMs) });
            handlers[Methods.Logs] = call => call.Reply(logs.Read(call.Params<LogsParams>()));
            server = new RpcServer(handlers);
            Publish("bridge.json", new Announcement { Version = Protocol.Version, Port = server.Port, Token = server.Token });
        }

        /// <summary>Where a game that chooses its own save folder must save.</summary>
        public string Sandbox => launch.Sandbox;

        /// <summary>Update the game in this frame unless it is paused.</summary>
        public Clock Clock => methods.Clock;
        public bool WantsToQuit { get; private set; }

        private double Frame => Interlocked.Read(ref frame);

        /// <summary>Null, with nothing listening, unless Playproof started this process.</summary>
        public static GameBridge? StartIfAsked(GameHost host) => StartIfAsked(host, Environment.GetEnvironmentVariable(FolderVariable));

        /// <summary>A folder serves once, so a copy of the game that this one starts does not take its place.</summary>
        public static GameBridge? StartIfAsked(GameHost host, string? folder) =>
            !string.IsNullOrEmpty(folder) && File.Exists(Path.Combine(folder, "launch.json")) && !File.Exists(Path.Combine(folder, "bridge.json")) ? new GameBridge(folder!, host) : null;

        public void Tick()
        {
            if (isDisposed) return;
            Interlocked.Increment(ref frame);
            Interlocked.Exchange(ref lastFrameMs, clock.ElapsedMilliseconds);
            methods.OnFrame();
            queue.Drain();
            WantsToQuit |= owner is { IsOpen: false } || (owner == null && clock.ElapsedMilliseconds > UnownedMs);
        }

        /// <summary>From any thread.</summary>
        /// <param name="type">One of <see cref="LogType"/>'s.</param>
        public void Log(string type, string? message, string? stackTrace = null) => logs.Add(type, message ?? "", stackTrace);

        public void OnSceneLoaded(string name) => methods.Predicates.OnSceneLoaded(name);

        /// <summary>Headless, the game has reached something that only Unity can do.</summary>
        public void OnTrapped(string what)
        {
            methods.OnTrapped(what);
            logs.Add(LogType.Exception, $"{what} needs the Unity Editor.", null);
        }

        public void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            if (Directory.Exists(folder)) Publish("prefs.json", SavedPrefs.Read(host.Prefs, launch.PrefKeys));
            server.Dispose();
        }

        /// <summary>A reader never sees a part of it.</summary>
        private void Publish(string name, object content)
        {
            var path = Path.Combine(folder, name);
            File.WriteAllText(path + ".tmp", JsonWriter.Write(content));
            File.Move(path + ".tmp", path);
        }
    }
}
