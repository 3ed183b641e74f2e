#nullable enable
using System.Collections.Generic;
using System.Linq;
using Playproof.Testing;
using UnityEngine;
using UnityEngine.SceneManagement;
using VRC.SDK3.ClientSim;
using VRC.SDK3.Components;
using VRC.SDKBase;
using VRC.SDKBase.Network;
using VRC.Udon;

namespace Playproof.VRChat
{
    /// <summary>ClientSim expects to run before a scene loads, and for as long as that lasts. This fits a loaded scene to a session.</summary>
    internal sealed class SceneContent
    {
        private readonly List<UdonBehaviour> disabled = new();
        private readonly SdkInternals sdk;

        public SceneContent(SdkInternals sdk) => this.sdk = sdk;

        /// <summary>Also hidden and inactive ones, but no prefab's.</summary>
        public static T[] All<T>() where T : Component => Resources.FindObjectsOfTypeAll<T>().Where(each => each.gameObject.scene.IsValid()).ToArray();

        /// <summary>Keeps Udon's Start from running with no local player. Udon has just initialised the scene.</summary>
        public void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            // The SDK filters only the scenes that are open as Play Mode begins. A listener that VRChat removes must not work here.
            VRC.Core.UnityEventFilter.FilterEvents(scene.GetRootGameObjects().ToList());
            if (ClientSimMain.HasInstance()) return;
            foreach (var behaviour in All<UdonBehaviour>()) sdk.UdonIsReady.SetValue(behaviour, false);
        }

        /// <summary>Does what entering Play Mode in this scene would have done before ClientSim starts.</summary>
        public void Prepare()
        {
            foreach (var behaviour in disabled.Where(each => each != null)) behaviour.enabled = true;
            disabled.Clear();
            // ClientSim fills it once in each script domain, from the first scene that it sees.
            sdk.PlayerObjectList.SetValue(null, null);
            // It drops the ids of deleted objects. At any error, ClientSim would leave Play Mode and so end the whole run.
            NetworkIDAssignment.ConfigureNetworkIDs(VRC_SceneDescriptor.Instance, out var errors, NetworkIDAssignment.SetError.InvalidObject, NetworkIDAssignment.SetError.IncompatibleTypes);
            if (errors.Count > 0) throw new PlayproofException($"The scene's network IDs are wrong: {string.Join(", ", errors)}. Repair them in VRChat SDK > Utilities > Network ID Import and Export Utility.");
        }

        /// <summary>Does what ClientSim's hooks would have done as the scene loaded.</summary>
        public void Connect(ClientSimSyncedObjectManager manager)
        {
            foreach (var behaviour in All<UdonBehaviour>().Where(each => each.IsInitialized)) behaviour.RunOnInit();
            // Each calls ClientSim's hook only the first time.
            foreach (var sync in Active<VRCObjectSync>()) sync.NetworkConfigure();
            foreach (var pool in Active<VRCObjectPool>()) pool.NetworkConfigure();
            foreach (var sync in Lacking<VRCObjectSync, ClientSimObjectSyncHelper>()) manager.InitializeObjectSync(sync);
            foreach (var pool in Lacking<VRCObjectPool, ClientSimObjectPoolHelper>()) manager.InitializeObjectPool(pool);
            foreach (var pickup in Lacking<VRC_Pickup, ClientSimPickupHelper>()) ClientSimPickupHelper.InitializePickup(pickup);
            foreach (var station in Lacking<VRC.SDKBase.VRCStation, ClientSimStationHelper>()) ClientSimStationHelper.InitializeStations(station);
#if VRC_ENABLE_PLAYER_PERSISTENCE
            // Each owner that was added just now is player 1, whoever the PlayerObject belongs to.
            foreach (var player in VRCPlayerApi.AllPlayers)
            {
                foreach (var owner in player.GetClientSimPlayer().PlayerPersistenceRootObjects.SelectMany(root => root.GetComponentsInChildren<IClientSimSyncable>(true))) owner.SetOwner(player.playerId);
            }
#endif
        }

        /// <summary>Udon would go on updating with no players, and each owner would be an id of the ended session.</summary>
        public void Disconnect()
        {
            foreach (var behaviour in All<UdonBehaviour>())
            {
                sdk.UdonIsReady.SetValue(behaviour, false);
                if (behaviour.enabled) disabled.Add(behaviour);
                behaviour.enabled = false;
            }
            foreach (var owner in All<MonoBehaviour>().Where(each => each is IClientSimSyncable)) Object.DestroyImmediate(owner);
        }

        private static IEnumerable<T> Active<T>() where T : Component => All<T>().Where(each => each.gameObject.activeInHierarchy);

        private static IEnumerable<T> Lacking<T, THelper>() where T : Component => Active<T>().Where(each => !each.TryGetComponent<THelper>(out _));
    }
}
