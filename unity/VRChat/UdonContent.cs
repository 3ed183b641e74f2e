#nullable enable
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Worlds;
using Playproof.Testing;
using UnityEngine;
using VRC.SDKBase;
using VRC.Udon;
#if VRC_ENABLE_PLAYER_PERSISTENCE
using Saved = VRC.SDK3.Persistence.PlayerData;
#endif

namespace Playproof.VRChat
{
    internal sealed class UdonContent : IWorldContent
    {
#if VRC_ENABLE_PLAYER_PERSISTENCE
        public IReadOnlyDictionary<string, object?> PlayerData => Saved.GetKeys(Networking.LocalPlayer).ToDictionary(key => key, Read);

        public void SetPlayerData(string key, object value)
        {
            if (value is int whole) Saved.SetInt(key, whole);
            else if (value is float number) Saved.SetFloat(key, number);
            else if (value is bool flag) Saved.SetBool(key, flag);
            else Saved.SetString(key, (string)value);
        }

        /// <summary>Each type has a getter of its own, such as GetInt.</summary>
        private static object? Read(string key)
        {
            var type = Saved.GetType(Networking.LocalPlayer, key);
            var getter = typeof(Saved).GetMethods().First(each => each.IsStatic && each.Name.StartsWith("Get", System.StringComparison.Ordinal) && each.ReturnType == type && each.GetParameters().Length == 2);
            return getter.Invoke(null, new object[] { Networking.LocalPlayer, key });
        }
#else
        public IReadOnlyDictionary<string, object?> PlayerData => throw NoPersistence();

        public void SetPlayerData(string key, object value) => throw NoPersistence();

        private static PlayproofException NoPersistence() => new("VRC_ENABLE_PLAYER_PERSISTENCE is not defined, so ClientSim saves nothing. The SDK defines it once the project has been opened.");
#endif

        public bool SendEvent(object target, string name) =>
            ((GameObject)target).GetComponents<UdonBehaviour>().Count(each => each.isActiveAndEnabled && (name != "_interact" || each.IsInteractive) && each.RunEvent(name)) > 0;

        public bool TryGetVariable(object target, string name, out object? value)
        {
            foreach (var behaviour in ((GameObject)target).GetComponents<UdonBehaviour>())
            {
                if (behaviour.TryGetProgramVariable(name, out value)) return true;
            }
            value = null;
            return false;
        }
    }
}
