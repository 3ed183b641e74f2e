#nullable enable
using System;
using System.Collections;
using Playproof.Core.Worlds;
using Playproof.Testing;
using UnityEngine;
using VRC.SDKBase;

namespace Playproof.VRChat
{
    /// <summary>One player's visits to a world. The other players are simulated in this Editor, with no network between them.</summary>
    public sealed class World
    {
        private readonly WorldSession session;
        private readonly Func<GameDriver> game;

        internal World(WorldSession session, Func<GameDriver> game) => (this.session, this.game) = (session, game);

        public bool IsRunning => session.IsRunning;
        public VRCPlayerApi LocalPlayer => ApiOf(session.Local);
        public VRCPlayerApi Master => ApiOf(session.Master);

        /// <summary>Yield it. It ends once the saved data is restored. A second start in one test loads the scene asset anew.</summary>
        /// <param name="localIsMaster">If false, a remote player named Host was there first.</param>
        public IEnumerator Start(bool localIsMaster = true) => game().Guard("World.Start", () => session.Start(localIsMaster));

        /// <summary>Its saved data stays.</summary>
        public void End() => session.End();

        /// <summary>Yield it. It ends once that player's saved data is restored.</summary>
        public IEnumerator Join(string name) => game().Guard($"World.Join {name}", () => session.Join(name));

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
