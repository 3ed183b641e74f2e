#nullable disable
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Playproof.Core.Worlds;

namespace PlayMode
{
    /// <summary>Each case is played twice: on the bare simulator, where it must go wrong, and through a session.</summary>
    public sealed class WorldCases
    {
        private readonly FakeStage stage = new();
        private readonly FakeClientSim sim;
        private readonly WorldSession session;
        private int frames;

        public WorldCases(string folder)
        {
            sim = new FakeClientSim(folder);
            session = new WorldSession(sim, Reload);
            stage.OnFrame = sim.Frame;
        }

        public object Settings(bool isBare)
        {
            sim.Wrong.UnionWith(new[] { Setting.Audio, Setting.InputHandling });
            return new[] { Start(isBare) }.Concat(sim.Events).OfType<string>().ToArray();
        }

        public object NoDescriptor(bool isBare)
        {
            sim.HasDescriptor = false;
            Start(isBare);
            var ran = sim.IsRunning;
            End(isBare);
            return new object[] { ran, sim.HasDescriptor };
        }

        public object ChangeAtOnce(bool isBare)
        {
            Start(isBare);
            sim.SetPlayerData("coins", 7);
            Frames(10);
            Rejoin(isBare);
            return sim.PlayerData.Keys.ToArray();
        }

        public object ChangeAtLast(bool isBare)
        {
            Start(isBare);
            Frames(10);
            sim.SetPlayerData("coins", 7);
            sim.Keepsake = "shell";
            End(isBare);
            // As unloading the scene does.
            foreach (var writer in sim.Writers) writer.Destroy();
            Start(isBare);
            Frames(10);
            return new object[] { sim.PlayerData.Count, sim.Keepsake };
        }

        public object LeftoverWriter(bool isBare)
        {
            Start(isBare);
            Frames(10);
            sim.Keepsake = "first";
            Frames(10);
            Rejoin(isBare);
            sim.Keepsake = "second";
            var seen = new SortedSet<string>();
            for (Frames(15); seen.Count < 2 && frames < 120; Frames(1)) seen.Add(File.ReadAllText(sim.FileOf("PlayerObjects", 1)).Trim('"'));
            return seen.ToArray();
        }

        public object WriteInFlight(bool isBare)
        {
            Start(isBare);
            Frames(10);
            sim.Keepsake = "in flight";
            if (isBare) sim.Writers[0].Destroy();
            End(isBare);
            System.Threading.Thread.Sleep(300);
            return File.ReadAllText(sim.FileOf("PlayerObjects", 1)).StartsWith("\"ol") ? "older" : File.ReadAllText(sim.FileOf("PlayerObjects", 1));
        }

        public object DamagedSave(bool isBare)
        {
            File.WriteAllText(sim.FileOf("PlayerObjects", 1), "\"half");
            var fault = Start(isBare);
            Frames(20);
            return new object[] { fault?.Contains("PlayerObject_1_Farm (1).json is not JSON"), File.ReadAllText(sim.FileOf("PlayerObjects", 1)) };
        }

        public object UnsavedVariable(bool isBare)
        {
            Start(isBare);
            sim.Counter.Count = 5;
            Rejoin(isBare);
            return sim.Counter.Count;
        }

        public object Menu(bool isBare)
        {
            Start(isBare);
            return sim.IsMenuOpen;
        }

        public object TimeSettings(bool isBare)
        {
            Start(isBare);
            End(isBare);
            return sim.FrameRate;
        }

        public object Owner(bool isBare)
        {
            Start(isBare);
            Join(isBare);
            if (isBare) sim.SetOwner(sim.Ball, 2);
            else session.SetOwner(sim.Ball, "Ann");
            return sim.Events;
        }

        public object HandOver(bool isBare)
        {
            Start(isBare);
            Join(isBare);
            if (isBare) sim.Ball.OwnerId = 2;
            else session.SetOwner(sim.Ball, "Ann");
            sim.Events.Clear();
            if (isBare) sim.Remove(2);
            else session.Leave("Ann");
            return new object[] { sim.Events, sim.Ball.OwnerId, sim.Writers.Count };
        }

        public object MasterLeaves()
        {
            stage.Run(session.Start(localIsMaster: false));
            var before = new[] { session.Master.Name, session.OwnerOf(sim.Ball).Name, session.OwnerOf(sim.Synced).Name };
            Join(isBare: false);
            session.SetOwner(sim.Counter, "Ann");
            session.Leave("Host");
            // As ClientSim makes each later object.
            sim.Track(sim.Ball, 1);
            return new object[] { before, new[] { session.Master.Name, session.OwnerOf(sim.Ball).Name, session.OwnerOf(sim.Synced).Name, session.OwnerOf(sim.Counter).Name } };
        }

        public object RestoreNeverComes()
        {
            File.WriteAllText(sim.FileOf("PlayerData", 1), "{\"coins\":7}");
            (sim.NeverRestores, sim.HasDescriptor, session.Limit) = (true, false, TimeSpan.FromMilliseconds(50));
            return new object[] { Start(isBare: false), sim.IsRunning, sim.HasDescriptor, sim.Writers.Count, File.ReadAllText(sim.FileOf("PlayerData", 1)) };
        }

        public object Deleting()
        {
            foreach (var scene in new[] { "Farm (1)_2", "Farm 1", "Farm (1)" })
            {
                sim.SceneName = scene;
                File.WriteAllText(sim.FileOf("PlayerData", 3), "{}");
            }
            Start(isBare: false);
            var refusal = Cases.Thrown(session.DeleteSavedData);
            session.End();
            session.End();
            var kept = Files();
            session.DeleteSavedData();
            return new object[] { refusal, kept, Files() };
        }

        private string[] Files() => Directory.GetFiles(sim.Storage, "*", SearchOption.AllDirectories).Select(Path.GetFileName).OrderBy(name => name, StringComparer.Ordinal).ToArray();

        private IEnumerator Reload()
        {
            sim.LoadScene();
            yield return null;
        }

        private void Frames(int count)
        {
            for (; count > 0; count--, frames++) stage.Frame();
        }

        private string Start(bool isBare)
        {
            if (!isBare) return stage.RunHook(session.Start());
            for (sim.Start(localIsMaster: true); sim.IsRunning && !sim.IsReady;) stage.Frame();
            return null;
        }

        private void End(bool isBare)
        {
            if (isBare) sim.ShutDown();
            else session.End();
        }

        private void Rejoin(bool isBare)
        {
            End(isBare);
            Start(isBare);
            Frames(10);
        }

        private void Join(bool isBare)
        {
            if (isBare) sim.Spawn("Ann");
            else stage.Run(session.Join("Ann"));
        }
    }
}
