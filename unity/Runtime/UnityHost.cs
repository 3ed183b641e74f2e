#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Game;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Playproof.Runtime
{
    internal sealed class UnityHost : GameHost, IGamePrefs
    {
        /// <summary>For a platform that saves elsewhere.</summary>
        public static string? OtherSaveFolder { get; set; }

        /// <summary>It takes no screenshot, and batch mode lays a screen out without drawing it.</summary>
        public bool IsForTest { get; set; }

        public override string SaveFolder => OtherSaveFolder ?? Application.persistentDataPath;
        public override IGameScreen? Screen => Application.isBatchMode && !IsForTest ? null : new UnityScreen();
        public override IGamePrefs Prefs => this;
        public override bool HasStarted => BridgeRunner.Instance != null && BridgeRunner.Instance.HasHadFrame;

        public override IReadOnlyList<string> LoadedScenes =>
            Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded).Select(scene => scene.name).ToArray();

        public IEnumerable<string> Keys => Array.Empty<string>();

        /// <summary>Unity does not tell a key's type. One of another type gives back whichever default is offered.</summary>
        public object? this[string key]
        {
            get => !PlayerPrefs.HasKey(key) ? null
                : PlayerPrefs.GetString(key, "a") == PlayerPrefs.GetString(key, "b") ? PlayerPrefs.GetString(key)
                : PlayerPrefs.GetInt(key, 0) == PlayerPrefs.GetInt(key, 1) ? PlayerPrefs.GetInt(key)
                : (object)PlayerPrefs.GetFloat(key);
            set
            {
                PlayerPrefs.DeleteKey(key);
                if (value is string text) PlayerPrefs.SetString(key, text);
                if (value is int whole) PlayerPrefs.SetInt(key, whole);
                if (value is float number) PlayerPrefs.SetFloat(key, number);
            }
        }

        /// <summary>The one search that no Unity from 2022.3 on calls obsolete. It finds prefabs too.</summary>
        public static IEnumerable<T> InScenes<T>(Type type) where T : Component =>
            Resources.FindObjectsOfTypeAll(type).OfType<T>().Where(each => each.gameObject.scene.IsValid() && each.gameObject.activeInHierarchy);

        public static string PathOf(Transform part) => part.parent == null ? part.name : $"{PathOf(part.parent)}/{part.name}";

        public void Save() => PlayerPrefs.Save();

        public override IEnumerable<object> FindObjects(Type type) => typeof(Component).IsAssignableFrom(type) ? InScenes<Component>(type) : Array.Empty<Component>();

        public override bool IsDestroyed(object instance) => instance is Object engineObject && engineObject == null;

        public override IEnumerable<KeyValuePair<string, object?>>? EngineState(Type engineClass, object instance)
        {
            if (instance is not Object engineObject || !IsEngines(engineClass)) return null;
            var state = new Dictionary<string, object?> { ["name"] = engineObject.name };
            var place = instance is Component component ? component.transform : instance is GameObject holder ? holder.transform : null;
            if (place == null) return state;
            (state["active"], state["position"], state["rotation"], state["scale"]) = (place.gameObject.activeSelf, place.localPosition, place.localRotation, place.localScale);
            if (instance is GameObject or Transform) state["scripts"] = place.GetComponents<MonoBehaviour>().Where(each => each != null && !IsEngines(each.GetType())).ToArray();
            return state;
        }

        public override bool StartCoroutine(IEnumerator routine)
        {
            BridgeRunner.Instance!.StartCoroutine(routine);
            return true;
        }

        private static bool IsEngines(Type type) => type.Namespace?.StartsWith("UnityEngine", StringComparison.Ordinal) == true;
    }
}
