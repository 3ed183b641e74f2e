#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;
using VRC.SDK3.ClientSim;
using VRC.SDK3.Components;
using VRC.SDKBase;
using VRC.Udon;

namespace Playproof.VRChat
{
    /// <summary>ClientSim expects to run before a scene loads, and for as long as that lasts. This fits a loaded scene to a session.</summary>
    internal sealed class SceneContent
    {
        /// <summary>A scene that a fixture keeps outlasts each test's instance of this class.</summary>
        private static readonly List<UdonBehaviour> Disabled = new();

        private readonly SdkInternals sdk;

        public SceneContent(SdkInternals sdk) => this.sdk = sdk;

        /// <summary>Also hidden and inactive ones, but no prefab's.</summary>
        public static T[] All<T>() where T : Component => Resources.FindObjectsOfTypeAll<T>().Where(each => each.gameObject.scene.IsValid()).ToArray();

        /// <summary>Keeps Udon's Start from running with no local player. Udon has just initialised the scene.</summary>
        public void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            if (ClientSimMain.HasInstance()) return;
            foreach (var behaviour in All<UdonBehaviour>()) sdk.UdonIsReady.SetValue(behaviour, false);
        }

        /// <summary>Does what ClientSim's hooks would have done as the scene loaded.</summary>
        public void Connect(ClientSimSyncedObjectManager manager)
        {
            foreach (var behaviour in Disabled.Where(each => each != null)) behaviour.enabled = true;
            Disabled.Clear();
            foreach (var behaviour in All<UdonBehaviour>().Where(each => each.IsInitialized)) behaviour.RunOnInit();
            // Each calls ClientSim's hook only the first time.
            foreach (var sync in Active<VRCObjectSync>()) sync.NetworkConfigure();
            foreach (var pool in Active<VRCObjectPool>()) pool.NetworkConfigure();
            foreach (var sync in Lacking<VRCObjectSync, ClientSimObjectSyncHelper>()) manager.InitializeObjectSync(sync);
            foreach (var pool in Lacking<VRCObjectPool, ClientSimObjectPoolHelper>()) manager.InitializeObjectPool(pool);
            foreach (var pickup in Lacking<VRC_Pickup, ClientSimPickupHelper>()) ClientSimPickupHelper.InitializePickup(pickup);
            foreach (var station in Lacking<VRC.SDKBase.VRCStation, ClientSimStationHelper>()) ClientSimStationHelper.InitializeStations(station);
        }

        /// <summary>Udon would go on updating with no players, and each owner would be an id of the ended session.</summary>
        public void Disconnect()
        {
            foreach (var behaviour in All<UdonBehaviour>())
            {
                sdk.UdonIsReady.SetValue(behaviour, false);
                if (behaviour.enabled) Disabled.Add(behaviour);
                behaviour.enabled = false;
            }
            foreach (var owner in All<MonoBehaviour>().Where(each => each is IClientSimSyncable)) Object.DestroyImmediate(owner);
        }

        private static IEnumerable<T> Active<T>() where T : Component => All<T>().Where(each => each.gameObject.activeInHierarchy);

        private static IEnumerable<T> Lacking<T, THelper>() where T : Component => Active<T>().Where(each => !each.TryGetComponent<THelper>(out _));
    }
}
