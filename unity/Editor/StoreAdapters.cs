#nullable enable
using Playproof.Core.Editing;
using UnityEditor;
using UnityEngine;

namespace Playproof.Editor
{
    internal sealed class SessionAdapter : ITextStore
    {
        public string? this[string key]
        {
            get => SessionState.GetString(key, "") is { Length: > 0 } text ? text : null;
            set => SessionState.SetString(key, value ?? "");
        }
    }

    internal sealed class EditorPrefsAdapter : IEditorPrefs
    {
        public string? this[string key]
        {
            get => EditorPrefs.HasKey(key) ? EditorPrefs.GetString(key) : null;
            set
            {
                if (value == null) EditorPrefs.DeleteKey(key);
                else EditorPrefs.SetString(key, value);
            }
        }

        public int? GetInt(string key) => EditorPrefs.HasKey(key) ? EditorPrefs.GetInt(key) : (int?)null;

        public void SetInt(string key, int? value)
        {
            if (value == null) EditorPrefs.DeleteKey(key);
            else EditorPrefs.SetInt(key, value.Value);
        }

        public void Apply() => UnityInternals.UpdateInteractionModeSettings?.Invoke();
    }

    internal sealed class PlayerPrefsAdapter : IPlayerPrefs
    {
        public void DeleteAll() => PlayerPrefs.DeleteAll();
        public void SetString(string key, string value) => PlayerPrefs.SetString(key, value);
        public void SetInt(string key, int value) => PlayerPrefs.SetInt(key, value);
        public void SetFloat(string key, float value) => PlayerPrefs.SetFloat(key, value);
        public void Save() => PlayerPrefs.Save();
    }
}
