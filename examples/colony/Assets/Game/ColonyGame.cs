using System;
using UnityEngine;
using UnityEngine.UIElements;

namespace Colony.Game
{
    /// <summary>Puts a session on screen. It starts itself in any scene, so there is nothing to wire by hand.</summary>
    public sealed class ColonyGame : MonoBehaviour
    {
        public const string PanelResource = "ColonyPanel";

        public GameSession Session { get; private set; }
        public ColonyScreen Screen { get; private set; }

        public static ColonyGame Launch(GameSession session)
        {
            var game = new GameObject("Colony").AddComponent<ColonyGame>();
            game.Session = session;
            ColonyBridge.Session = session;
            game.Screen = new ColonyScreen(session, NewSeed);
            var document = game.gameObject.AddComponent<UIDocument>();
            document.panelSettings = Resources.Load<PanelSettings>(PanelResource);
            document.rootVisualElement.Add(game.Screen.Root);
            return game;
        }

        [RuntimeInitializeOnLoadMethod]
        private static void StartOnPlay()
        {
            var game = Launch(new GameSession(SaveSlot.ForProfile("player"), NewSeed()));
            DontDestroyOnLoad(game.gameObject);
        }

        // The only place where the outside world's randomness gets in.
        private static int NewSeed() => Environment.TickCount;
    }
}
