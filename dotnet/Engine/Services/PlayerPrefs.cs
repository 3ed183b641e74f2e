using System.Runtime.CompilerServices;
using Playproof.Runtime;

namespace UnityEngine;

public class PlayerPrefs
{
    internal static Dictionary<string, object> Values { get; } = [];

    /// <summary>Set for a game, whose keys outlive the worker. Those of tests do not.</summary>
    internal static Action Saved { get; set; }

    public static int GetInt(string key) => GetInt(key, 0);
    public static int GetInt(string key, int defaultValue) => Find(key) as int? ?? defaultValue;
    public static float GetFloat(string key) => GetFloat(key, 0f);
    public static float GetFloat(string key, float defaultValue) => Find(key) as float? ?? defaultValue;
    public static string GetString(string key) => GetString(key, "");

    // Unity's native side has no null string, so a null comes back empty.
    public static string GetString(string key, string defaultValue) => Find(key) as string ?? defaultValue ?? "";
    public static bool HasKey(string key) => Find(key) is not null;

    public static void SetInt(string key, int value) => Put(key, value, "TrySetInt");
    public static void SetFloat(string key, float value) => Put(key, value, "TrySetFloat");
    public static void SetString(string key, string value) => Put(key, Checked(value ?? ""), "TrySetSetString");
    public static void DeleteKey(string key) => Put(key, null, nameof(DeleteKey));

    public static void DeleteAll()
    {
        MainThread.Require(nameof(DeleteAll));
        Values.Clear();
    }

    public static void Save()
    {
        MainThread.Require(nameof(Save));
        Saved?.Invoke();
    }

    private static object Find(string key, [CallerMemberName] string member = "")
    {
        MainThread.Require(member);
        return Values.TryGetValue(CheckedKey(key), out object value) ? value : null;
    }

    /// <param name="member">The name that Unity gives in its error on another thread.</param>
    private static void Put(string key, object value, string member)
    {
        MainThread.Require(member);
        if (value is null) Values.Remove(CheckedKey(key));
        else Values[CheckedKey(key)] = value;
    }

    private static string CheckedKey(string key) => string.IsNullOrEmpty(key) ? throw Trap.Hit("UnityEngine.PlayerPrefs (an empty key)") : Checked(key);

    private static string Checked(string text) => NativeText.Survives(text) ? text : throw Trap.Hit("UnityEngine.PlayerPrefs (text with a NUL or a lone surrogate)");
}
