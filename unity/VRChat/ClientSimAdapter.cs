#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Playproof.Core.Worlds;
using Playproof.Runtime;
using Playproof.Testing;
using UnityEngine;
using UnityEngine.SceneManagement;
using VRC.SDK3.ClientSim;
using VRC.SDK3.ClientSim.Editor;
using VRC.SDK3.Components;
using VRC.SDKBase;
using Object = UnityEngine.Object;

namespace Playproof.VRChat
{
    internal sealed class ClientSimAdapter : ISimulator
    {
        private readonly SdkInternals sdk = new();

        public ClientSimAdapter() => Scene = new SceneContent(sdk);

        public static string StorageFolder => Path.Combine(Path.GetDirectoryName(Application.dataPath)!, "ClientSimStorage");

        public SceneContent Scene { get; }
        public bool IsRunning => ClientSimMain.HasInstance();
        public bool IsReady => IsRunning && Networking.IsNetworkSettled;
        public bool HasDescriptor => SceneContent.All<VRC_SceneDescriptor>().Length > 0;
        public string SceneName => SceneManager.GetActiveScene().name;
        public string Storage => StorageFolder;

        public IReadOnlyList<Player> Players =>
            VRCPlayerApi.AllPlayers.Select(each => new Player { Id = each.playerId, Name = each.displayName, IsLocal = each.isLocal, IsMaster = each.isMaster }).ToArray();

#if VRC_ENABLE_PLAYER_PERSISTENCE
        public IReadOnlyList<ISaveWriter> Writers =>
            SceneContent.All<VRC.SDK3.ClientSim.Persistence.ClientSimPlayerObjectStorage>().Select(storage => new SaveWriter(sdk, storage)).ToArray();

        public bool IsRestored(int playerId) =>
            VRCPlayerApi.AllPlayers.Find(each => each.playerId == playerId) is { } player && sdk.PlayerRestored.GetValue(sdk.RestoredStatus.GetValue(player.GetClientSimPlayer())) is true;
#else
        public IReadOnlyList<ISaveWriter> Writers => Array.Empty<ISaveWriter>();

        public bool IsRestored(int playerId) => true;
#endif

        /// <summary>Not ClientSim's own, which are in no scene of the list.</summary>
        public IEnumerable<(string Path, object Target)> Objects =>
            Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded).SelectMany(scene => scene.GetRootGameObjects())
                .SelectMany(root => root.GetComponentsInChildren<Transform>(includeInactive: true)).Select(part => (UnityHost.PathOf(part), (object)part.gameObject));

        private static ClientSimSyncedObjectManager Manager => SceneContent.All<ClientSimSyncedObjectManager>().Single();

        public bool IsRight(Setting setting) => setting switch
        {
            Setting.InputAxes => ClientSimProjectSettingsSetup.IsUsingCorrectInputAxesSettings(),
            Setting.InputHandling => ClientSimProjectSettingsSetup.IsUsingCorrectInputTypeSettings(),
            Setting.Audio => ClientSimProjectSettingsSetup.IsUsingCorrectAudioSettings(),
            Setting.Layers => UpdateLayers.AreLayersSetup(),
            _ => UpdateLayers.IsCollisionLayerMatrixSetup(),
        };

        public Action AddDescriptor()
        {
            var holder = new GameObject("Playproof scene descriptor");
            holder.AddComponent<VRCSceneDescriptor>().spawns = new[] { holder.transform };
            return () => Object.DestroyImmediate(holder);
        }

        public Action RememberTime() => new UnityStage().RememberTime();

        public void Start(bool localIsMaster)
        {
            Scene.Prepare();
            // The defaults, so that a test does not depend on the developer's own.
            var settings = new ClientSimSettings { localPlayerIsMaster = localIsMaster, customLocalPlayerName = WorldSession.LocalName };
            var events = new ClientSimEventDispatcher();
            ClientSimRuntimeLoader.BeginUnityTesting(settings, events);
            ClientSimRuntimeLoader.StartClientSim(settings, events);
            if (!IsRunning) return;
            foreach (var host in VRCPlayerApi.AllPlayers.Where(each => !each.isLocal)) host.displayName = WorldSession.HostName;
            Scene.Connect(Manager);
        }

        public void CloseMenu()
        {
            foreach (var menu in SceneContent.All<ClientSimMenu>()) menu.CloseMenu();
        }

        public void ShutDown()
        {
            Scene.Disconnect();
            // It ends a loop that would poll the screen for the life of the script domain.
            foreach (var main in SceneContent.All<ClientSimMain>()) sdk.MainIsReady.SetValue(main, false);
            ClientSimMain.RemoveInstance();
            ClientSimRuntimeLoader.EndUnityTesting();
        }

        public void Spawn(string name) => ClientSimMain.SpawnRemotePlayer(name);

        public void Remove(int playerId) => ClientSimMain.RemovePlayer(VRCPlayerApi.GetPlayerById(playerId));

        public int? OwnerIdOf(object target) => ((GameObject)target).TryGetComponent<IClientSimSyncable>(out var syncable) ? syncable.GetOwner() : null;

        public void Track(object target, int ownerId)
        {
            var owner = ((GameObject)target).AddComponent<ObjectOwner>();
            owner.SetOwner(ownerId);
            Manager.AddSyncedObject(owner);
        }

        public void SetOwner(object target, int playerId) => Networking.SetOwner(VRCPlayerApi.GetPlayerById(playerId), (GameObject)target);
    }
}
