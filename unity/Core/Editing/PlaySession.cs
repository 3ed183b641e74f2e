#nullable enable
using GameBridge = Playproof.Core.Game.GameBridge;

namespace Playproof.Core.Editing
{
    /// <summary>Play Mode that Playproof entered to drive the game. Any other is the developer's, and is left alone.</summary>
    internal sealed class PlaySession
    {
        private const string StartSceneKey = "Playproof.SetStartScene";
        private const int IdleFramesNeeded = 3;

        private readonly IUnity unity;
        private readonly Throttling throttling;
        private int idleFrames;

        public PlaySession(IUnity unity, Throttling throttling)
        {
            (this.unity, this.throttling) = (unity, throttling);
            if (Folder != null) throttling.TurnOff();
        }

        /// <summary>The game's bridge finds it in the session, and starts only if it is there.</summary>
        public string? Folder
        {
            get => unity.Session[GameBridge.FolderVariable];
            private set => unity.Session[GameBridge.FolderVariable] = value;
        }

        public void Start(string folder)
        {
            (Folder, idleFrames) = (folder, 0);
            throttling.TurnOff();
            if (unity.Editor.StartAtFirstBuildScene()) unity.Session[StartSceneKey] = "yes";
            unity.Editor.EnterPlayMode();
        }

        public void Stop()
        {
            if (unity.Editor.IsPlaying) unity.Editor.ExitPlayMode();
        }

        public void Tick()
        {
            idleFrames = Folder == null || unity.Editor.IsPlaying ? 0 : idleFrames + 1;
            if (idleFrames < IdleFramesNeeded) return;
            if (unity.Session[StartSceneKey] != null) unity.Editor.ClearStartScene();
            (Folder, unity.Session[StartSceneKey]) = (null, null);
            throttling.Restore();
        }
    }
}
