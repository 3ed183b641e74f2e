#nullable enable
using System;
using System.Reflection;
using Playproof.Testing;
using VRC.SDK3.ClientSim;
using VRC.Udon;
#if VRC_ENABLE_PLAYER_PERSISTENCE
using VRC.SDK3.ClientSim.Persistence;
#endif

namespace Playproof.VRChat
{
    /// <summary>Every member of ClientSim and Udon that is reached by name. All are looked up at once, so that a missing one fails early.</summary>
    internal sealed class SdkInternals
    {
        private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        public FieldInfo MainIsReady { get; } = Field(typeof(ClientSimMain), "_isReady");
        public FieldInfo UdonIsReady { get; } = Field(typeof(UdonBehaviour), "_isReady");
        public FieldInfo PlayerObjectList { get; } = Field(typeof(ClientSimNetworkingUtilities), "_playerObjectList");
#if VRC_ENABLE_PLAYER_PERSISTENCE
        public FieldInfo RestoredStatus { get; } = Field(typeof(ClientSimPlayer), "playerRestoredStatus");
        public FieldInfo PlayerRestored { get; } = Field(Field(typeof(ClientSimPlayer), "playerRestoredStatus").FieldType, "PlayerRestored");
        public FieldInfo StoragePlayer { get; } = Field(typeof(ClientSimPlayerObjectStorage), "_player");
        public FieldInfo ObjectData { get; } = Field(typeof(ClientSimPlayerObjectStorage), "_persistentObjectData");
        public MethodInfo ObjectFilePath { get; } = Method(typeof(ClientSimPlayerObjectStorage), "PlayerDataFilePath");
        public MethodInfo WritePlayerData { get; } = Method(typeof(ClientSimPlayerDataStorage), "Encode");
        public FieldInfo QueuedRequests { get; } = Field(typeof(ClientSimPersistenceEventSending), "_RequestedObjects");
#endif

        private static FieldInfo Field(Type type, string name) => type.GetField(name, Any) ?? throw Missing(type, name);

        private static MethodInfo Method(Type type, string name) => type.GetMethod(name, Any) ?? throw Missing(type, name);

        private static PlayproofException Missing(Type type, string name) => new($"This VRChat SDK has no {type.Name}.{name}, which Playproof needs. Update Playproof.");
    }
}
