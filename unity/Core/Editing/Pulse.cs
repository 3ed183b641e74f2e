#nullable enable
using System.Globalization;

namespace Playproof.Core.Editing
{
    /// <summary>What the main thread last saw, for threads that must answer while it is blocked.</summary>
    internal sealed class Pulse
    {
        private const string LoadsKey = "Playproof.Loads";
        private const string FramesKey = "Playproof.Frames";

        private readonly IUnity unity;
        private readonly object gate = new();
        private readonly string unityVersion;
        private long frames;
        private double lastFrameMs;
        private int? gameFrames;
        private bool isPaused;

        public Pulse(IUnity unity)
        {
            this.unity = unity;
            unityVersion = unity.Editor.UnityVersion;
            lastFrameMs = unity.NowMs;
            frames = Recall(FramesKey);
            Loads = (int)Recall(LoadsKey) + 1;
            Remember(LoadsKey, Loads);
        }

        public int Loads { get; }

        public void Tick()
        {
            var played = unity.Editor.IsPlaying ? unity.Editor.GameFrames : (int?)null;
            var paused = unity.Editor.IsPaused;
            lock (gate) (frames, lastFrameMs, gameFrames, isPaused) = (frames + 1, unity.NowMs, played, paused);
        }

        public Status Read()
        {
            lock (gate)
            {
                return new Status
                {
                    UnityVersion = unityVersion,
                    Loads = Loads,
                    EditorFrames = frames,
                    SinceFrameMs = unity.NowMs - lastFrameMs,
                    GameFrames = gameFrames,
                    Paused = isPaused,
                };
            }
        }

        public void Suspend() => Remember(FramesKey, frames);

        private long Recall(string key) => long.Parse(unity.Session[key] ?? "0", CultureInfo.InvariantCulture);

        private void Remember(string key, long value) => unity.Session[key] = value.ToString(CultureInfo.InvariantCulture);
    }
}
