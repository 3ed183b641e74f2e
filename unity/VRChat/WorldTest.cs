#nullable enable
using System.Collections;
using Playproof.Core.Worlds;
using Playproof.Testing;
using UnityEngine;
using UnityEngine.SceneManagement;
using VRC.SDKBase;

namespace Playproof.VRChat
{
    /// <summary>A Play Mode test in ClientSim. It starts its own session, which is ended after it. Experimental.</summary>
    public abstract class WorldTest : PlayModeTest
    {
        private World? world;

        protected World World => world ?? throw new PlayproofException("The world can be used only from StartSession to the end of the test.");

        private protected override void Prepare()
        {
            var simulator = new ClientSimAdapter();
            var session = new WorldSession(simulator, ReloadScene);
            new WorldCommands(session, simulator, new UdonContent()).Expose();
            world = new World(session);
            SceneManager.sceneLoaded += simulator.Scene.OnSceneLoaded;
            AtEnd(() =>
            {
                SceneManager.sceneLoaded -= simulator.Scene.OnSceneLoaded;
                world = null;
                session.End();
            });
        }
    }

    /// <summary>One player's visits to a world. The other players are simulated in this Editor, with no network between them.</summary>
    public sealed class World
    {
        private readonly WorldSession session;

        internal World(WorldSession session) => this.session = session;

        public bool IsRunning => session.IsRunning;
        public VRCPlayerApi LocalPlayer => ApiOf(session.Local);
        public VRCPlayerApi Master => ApiOf(session.Master);

        /// <summary>Yield it. It ends once the saved data is restored. A second start in one test loads the scene asset anew.</summary>
        /// <param name="localIsMaster">If false, a remote player named Host was there first.</param>
        public IEnumerator Start(bool localIsMaster = true) => session.Start(localIsMaster);

        /// <summary>Its saved data stays.</summary>
        public void End() => session.End();

        /// <summary>Yield it. It ends once that player's saved data is restored.</summary>
        public IEnumerator Join(string name) => session.Join(name);

        /// <summary>The master gets that player's objects.</summary>
        public void Leave(string name) => session.Leave(name);

        public VRCPlayerApi Player(string name) => ApiOf(session.Find(name));

        public VRCPlayerApi OwnerOf(GameObject target) => ApiOf(session.OwnerOf(target));

        /// <summary>Any object will do. The local player is named Local.</summary>
        public void SetOwner(GameObject target, string player) => session.SetOwner(target, player);

        /// <summary>That of the test's scene, for every player. No session may be running.</summary>
        public void DeleteSavedData() => session.DeleteSavedData();

        private static VRCPlayerApi ApiOf(Player player) => VRCPlayerApi.GetPlayerById(player.Id);
    }
}
