#nullable enable
using UnityEngine;
using VRC.SDK3.ClientSim;

namespace Playproof.VRChat
{
    /// <summary>Holds the owner of an object for which ClientSim keeps none.</summary>
    [AddComponentMenu("")]
    internal sealed class ObjectOwner : ClientSimBehaviour, IClientSimSyncable
    {
        private int ownerId;

        public int GetOwner() => ownerId;

        public void SetOwner(int ownerID) => ownerId = ownerID;
    }
}
