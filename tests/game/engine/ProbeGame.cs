#nullable disable
using System.IO;
using System.Threading.Tasks;
using Playproof;

namespace Lab
{
    /// <summary>Where the lab game differs from the probe game of docs/protocol.md.</summary>
    public static class ProbeGame
    {
        private delegate object EchoCommand(string text, float size, Weather sky, bool flag, int[] rest);

        public static void Expose()
        {
            var slot = Path.Combine(Farm.SaveFolder(), "counter");
            Bridge.Command("echo", "", (EchoCommand)Echo);
            Bridge.Command("no", "", () => false);
            Bridge.Command("refuse", "", (string reason) => Bridge.Refuse(reason));
            Bridge.Command("slow", "", () => (Probes.Gate = new TaskCompletionSource<int>()).Task);
            Bridge.Command("load", "", () => { Probes.Counter = int.Parse(File.ReadAllText(slot)); });
            Bridge.Command("save", "", () =>
            {
                File.WriteAllText(slot, Probes.Counter.ToString());
                Bridge.SaveFinished();
            });
            Bridge.Tick(() => Probes.Counter++);
        }

        private static object Echo(string text, float size, Weather sky, bool flag = true, params int[] rest) => new { text, size, sky, flag, rest };
    }
}
