#nullable enable
using System.Reflection;
using Playproof.Core.Worlds;
using Playproof.Testing;
using UnityEngine.SceneManagement;

namespace Playproof.VRChat
{
    /// <summary>A Play Mode test in ClientSim. It starts its own session, which is ended after it. Experimental.</summary>
    public abstract class WorldTest : PlayModeTest
    {
        private World? world;

        protected World World => world ?? throw new PlayproofException("The world can be used only from StartSession on.");

        private protected override void Prepare()
        {
            if (GetType().GetCustomAttribute<TestSceneAttribute>()?.Lifetime == SceneLifetime.PerFixture)
            {
                throw new PlayproofException("A WorldTest cannot share its scene. Udon's Start would not run again, and its variables would pass for saved data.");
            }
            var simulator = new ClientSimAdapter();
            var session = new WorldSession(simulator, ReloadScene);
            new WorldCommands(session, simulator, new UdonContent()).Expose();
            world = new World(session, () => Driver);
            SceneManager.sceneLoaded += simulator.Scene.OnSceneLoaded;
            AtEnd(() =>
            {
                SceneManager.sceneLoaded -= simulator.Scene.OnSceneLoaded;
                session.End();
            });
        }
    }
}
