#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Threading;
using Playproof.Core;
using Playproof.Core.Editing;

namespace StandIn
{
    /// <summary>A stand-in for Unity around the real Core. Each line of input changes the scenario and is answered with the state.</summary>
    internal static class Program
    {
        private static readonly TextReader Input = new StreamReader(Console.OpenStandardInput(), new UTF8Encoding(false));
        private static readonly TextWriter Output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)) { AutoFlush = true };
        private static readonly Dictionary<string, object?> Settings = new();
        private static readonly ConcurrentQueue<string> Actions = new();

        private static void Main(string[] args)
        {
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            culture.NumberFormat.NumberDecimalSeparator = ",";
            culture.NumberFormat.NegativeSign = "\u2212";
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;

            if (args.FirstOrDefault() == "play-mode")
            {
                PlayMode.Cases.Run(args[1]);
                return;
            }
            if (args.Length > 0)
            {
                if (args[0] == "game") Environment.SetEnvironmentVariable("LAB_BUG", args[1]);
                Lab.LabHost.Run(isPlayer: args[0] != "game");
                return;
            }
            var scenario = Change(Input.ReadLine());
            if (!EditorService.ShouldServe(scenario.ImportWorker, scenario.BatchMode))
            {
                Output.WriteLine("{}");
                Input.ReadToEnd();
                return;
            }
            var editor = new FakeEditor(scenario);
            new Thread(() => Listen(editor)) { IsBackground = true }.Start();
            while (true)
            {
                Actions.TryDequeue(out var action);
                if (action == "reload") editor.RequestReload();
                if (action == "cancel") editor.ExitPlayMode();
                if (action == "quit") break;
                editor.Update();
            }
            editor.Service.BeforeQuit();
        }

        private static Scenario Change(string line)
        {
            foreach (var member in JsonBinder.Parse<Dictionary<string, object?>>(line))
            {
                if (member.Key == "action") Actions.Enqueue((string)member.Value!);
                else Settings[member.Key] = member.Value;
            }
            return JsonBinder.Bind<Scenario>(Settings);
        }

        private static void Listen(FakeEditor editor)
        {
            for (var line = "{}"; line != null; line = Input.ReadLine())
            {
                editor.Scenario = Change(line);
                Output.WriteLine(JsonWriter.Write(new Dictionary<string, object?>
                {
                    ["ran"] = editor.Runner.Ran.ToArray(),
                    ["jobs"] = editor.Runner.Executed.ToArray(),
                    ["running"] = editor.Runner.IsRunning,
                    ["playing"] = editor.IsPlaying,
                    ["held"] = editor.IsHeld,
                    ["frames"] = editor.Frames,
                    ["reloads"] = editor.Reloads,
                    ["hasStartScene"] = editor.HasStartScene,
                    ["refreshes"] = editor.Refreshes,
                    ["playerPrefs"] = editor.Prefs.Values,
                    ["prefSaves"] = editor.Prefs.Saves,
                    ["staticFields"] = StaticFieldsOfCore(),
                }));
            }
            Environment.Exit(0);
        }

        /// <summary>Any of these would carry state over a stand-in's reload that Unity's would lose.</summary>
        private static IEnumerable<string> StaticFieldsOfCore() =>
            from type in typeof(EditorService).Assembly.GetTypes()
            where type.Namespace?.StartsWith("Playproof.Core") == true && !type.Name.StartsWith("<")
            from field in type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)
            where !field.IsLiteral
            select $"{type.Name}.{field.Name}";
    }
}
