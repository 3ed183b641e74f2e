#nullable enable
using System.Collections.Generic;
using System.Linq;
using Playproof.Testing;

namespace Playproof.Core.Worlds
{
    /// <summary>Names what would otherwise fail a test with no word of its cause. It changes nothing.</summary>
    internal static class Preflight
    {
        private static (Setting Setting, string Fault)[] Settings => new[]
        {
            (Setting.InputAxes, "The input axes are not VRChat's. In VRChat SDK > ClientSim, press Apply VRChat Input Axes. That replaces all of yours."),
            // ClientSim's own button for this writes the value that it rejects.
            (Setting.InputHandling, "Active Input Handling leaves out the old Input Manager. In Project Settings > Player, set it to Both."),
            (Setting.Audio, "The audio spatializer or decoder is not OculusSpatializer. In VRChat SDK > ClientSim, press Set Audio Spatializer."),
            (Setting.Layers, "The layers are not VRChat's. In VRChat SDK > Show Control Panel > Builder, press Setup Layers for VRChat."),
            (Setting.CollisionMatrix, "The collision matrix is not VRChat's. In VRChat SDK > Show Control Panel > Builder, press Setup Collision Matrix."),
        };

        public static void Require(ISimulator simulator)
        {
            var faults = Settings.Where(each => !simulator.IsRight(each.Setting)).Select(each => each.Fault).Concat(DamagedSaves(simulator)).ToList();
            if (faults.Count > 0) throw new PlayproofException($"ClientSim cannot start:\n  {string.Join("\n  ", faults)}");
        }

        /// <summary>With one of those ClientSim never restores the player, and then overwrites it.</summary>
        private static IEnumerable<string> DamagedSaves(ISimulator simulator) =>
            SaveFiles.Of(simulator.Storage, simulator.SceneName).Where(path => !SaveFiles.IsWhole(path)).Select(path => $"{path} is not JSON. Repair it, or delete the scene's saved data.");
    }
}
