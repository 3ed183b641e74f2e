using System.Diagnostics;
using System.Reflection;
using System.Text.Json;
using Playproof.Core;
using Playproof.Core.Game;
using Playproof.Runtime;
using Playproof.Runtime.Guards;
using UnityEngine;

namespace Playproof.Worker;

/// <summary>Hosts a project's own code as a game with no screen and no scenes, behind the Unity package's bridge.</summary>
internal sealed class HeadlessGame : GameHost, IGamePrefs
{
    private const int FrameMs = 16;

    private static string PrefsFile => Path.Combine(Host.SandboxFolder, "PlayerPrefs.json");

    public override IEnumerable<Assembly> Assemblies => Host.ProjectAssemblies;
    public override string SaveFolder => Application.persistentDataPath;
    public override IGamePrefs Prefs => this;
    public override bool IsHeadless => true;
    public IEnumerable<string> Keys => PlayerPrefs.Values.Keys;

    public object? this[string key]
    {
        get => PlayerPrefs.Values.GetValueOrDefault(key);
        set
        {
            if (value is null) PlayerPrefs.Values.Remove(key);
            else PlayerPrefs.Values[key] = value;
        }
    }

    /// <summary>Does not return. As with a player, the game's own threads end with it.</summary>
    public static void Run(string projectFile)
    {
        Startup.Prepare(JsonSerializer.Deserialize(File.ReadAllBytes(projectFile), ProjectJson.Default.LoadParams)!);
        Step.Run("game", new HeadlessGame().Play);
        Process.GetCurrentProcess().Kill();
    }

    public override void Wake() => MainLoop.Wake.Set();

    public void Save()
    {
        File.WriteAllText(PrefsFile + ".tmp", JsonWriter.Write(SavedPrefs.Read(this, [])));
        File.Move(PrefsFile + ".tmp", PrefsFile, overwrite: true);
    }

    private void Play()
    {
        // Frames pass, so the clock has no known answer.
        (Host.IsPlaying, Host.TestHasYielded) = (true, true);
        if (Environment.GetEnvironmentVariable("PLAYPROOF_UNPROTECTED_SAVES") != "true") SaveGuards.SaveFolder = SaveFolder;
        if (File.Exists(PrefsFile)) SavedPrefs.Write(this, JsonBinder.Parse<Prefs>(File.ReadAllText(PrefsFile)).Entries);
        PlayerPrefs.Saved = Save;

        using var bridge = GameBridge.StartIfAsked(this)!;
        Application.logMessageReceivedThreaded += (message, stackTrace, type) => bridge.Log(type.ToString(), message, stackTrace);
        TrapWatch.Heard += needs => bridge.OnTrapped(needs.File is null ? needs.Api : $"{needs.Api} ({needs.File}:{needs.Line})");
        while (!bridge.WantsToQuit)
        {
            MainLoop.Wake.Wait(FrameMs);
            MainLoop.Wake.Reset();
            MainLoop.Update();
            bridge.Tick();
        }
        Application.RaiseQuitting();
        Save();
    }
}

/// <summary>Generated, because reflection would add a tenth of a second to each restart.</summary>
[System.Text.Json.Serialization.JsonSourceGenerationOptions(JsonSerializerDefaults.Web), System.Text.Json.Serialization.JsonSerializable(typeof(LoadParams))]
internal sealed partial class ProjectJson : System.Text.Json.Serialization.JsonSerializerContext;
