#if VRC_ENABLE_PLAYER_PERSISTENCE
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Worlds;
using Playproof.Testing;
using UnityEngine;
using VRC.SDK3.ClientSim;
using VRC.SDK3.ClientSim.Persistence;
using VRC.SDK3.Data;
using VRC.SDKBase;
using VRC.Udon;

namespace Playproof.VRChat
{
    /// <summary>The hidden object with a player's two storages, which ClientSim never destroys.</summary>
    internal sealed class SaveWriter : ISaveWriter
    {
        private readonly SdkInternals sdk;
        private readonly ClientSimPlayerObjectStorage storage;

        public SaveWriter(SdkInternals sdk, ClientSimPlayerObjectStorage storage) => (this.sdk, this.storage) = (sdk, storage);

        public int PlayerId => Player is { } player && VRCPlayerApi.AllPlayers.Contains(player) ? player.playerId : -1;

        private IDictionary Requests => (IDictionary)sdk.QueuedRequests.GetValue(ClientSimPersistenceEventSending.Instance);
        private VRCPlayerApi? Player => (VRCPlayerApi?)sdk.StoragePlayer.GetValue(storage);

        public (string Path, string Text) Flush()
        {
            sdk.WritePlayerData.Invoke(storage.GetComponent<ClientSimPlayerDataStorage>(), null);
            storage.Encode();
            // A behaviour with manual sync is encoded only from this queue, up to 50 ms after it asked.
            foreach (var asker in (Requests[storage] as List<UdonBehaviour> ?? new()).Where(each => each != null)) storage.Encode(asker.gameObject);
            if (!VRCJson.TrySerializeToJson((DataDictionary)sdk.ObjectData.GetValue(storage), JsonExportType.Beautify, out var json)) throw new PlayproofException($"The PlayerObjects cannot be saved: {json}");
            return ((string)sdk.ObjectFilePath.Invoke(null, new object?[] { Player }), json.String);
        }

        public void Destroy()
        {
            // Either would go on encoding through the destroyed storage.
            Requests.Remove(storage);
            var hooks = UdonBehaviour.RequestSerializationHook?.GetInvocationList() ?? Array.Empty<Delegate>();
            var parts = storage.GetComponents<MonoBehaviour>();
            foreach (var hook in hooks.Where(each => parts.Any(part => ReferenceEquals(part, each.Target)))) UdonBehaviour.RequestSerializationHook -= (Action<UdonBehaviour>)hook;
            UnityEngine.Object.DestroyImmediate(storage.gameObject);
        }
    }
}
#endif
