#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Playproof.Core;
using Playproof.Core.Testing;
using Playproof.Core.Worlds;

namespace PlayMode
{
    public static class Cases
    {
        /// <summary>Writes results.json, with what each case gives, and how each text of texts.json is read.</summary>
        public static void Run(string folder)
        {
            var results = new Dictionary<string, object>();
            string NewFolder() => Path.Combine(folder, Guid.NewGuid().ToString());
            foreach (var make in new Func<object>[] { () => new LifecycleCases(), () => new AllowlistCases(), () => new WorldCases(NewFolder()) })
            {
                foreach (var method in make().GetType().GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
                {
                    object Play(params object[] arguments) => method.Invoke(make(), arguments);
                    results[method.Name] = method.GetParameters().Length == 0 ? Play() : new Dictionary<string, object> { ["bare"] = Play(true), ["ours"] = Play(false) };
                }
            }
            var texts = ((List<object>)JsonReader.Read(File.ReadAllText(Path.Combine(folder, "texts.json")))).Cast<string>().ToList();
            results["Commands"] = texts.Select(text => OrNull(() => CallText.WordsOf(text))).ToArray();
            results["Predicates"] = texts.Select(text => OrNull(() => CallText.PredicateOf(text))).ToArray();
            File.WriteAllText(Path.Combine(folder, "results.json"), JsonWriter.Write(results), new UTF8Encoding(false));
        }

        public static string Thrown(Action act)
        {
            try
            {
                act();
                return null;
            }
            catch (Playproof.Testing.PlayproofException error)
            {
                return error.Message;
            }
        }

        /// <summary>Makes the lab game a world, as on entering Play Mode in its scene. Gives what passes a frame.</summary>
        public static Action ExposeWorld(string storage, bool hasWrongSetting)
        {
            var sim = new FakeClientSim(storage);
            if (hasWrongSetting) sim.Wrong.Add(Setting.Layers);
            var session = new WorldSession(sim, () => Routines.Deferred(() =>
            {
                sim.LoadScene();
                return TestPlan.Nothing();
            }));
            var commands = new WorldCommands(session, sim, sim);
            sim.Start(localIsMaster: true);
            commands.Expose();
            Lab.Farm.Quitting += session.End;
            var boot = commands.Boot();
            return () =>
            {
                sim.Frame();
                boot.MoveNext();
            };
        }

        private static object OrNull(Func<object> read)
        {
            object value = null;
            Thrown(() => value = read());
            return value;
        }
    }
}
