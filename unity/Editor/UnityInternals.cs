#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.TestTools.TestRunner.Api;

namespace Playproof.Editor
{
    /// <summary>Everything that is reached by reflection. `playproof doctor --editor` names what is missing.</summary>
    internal static class UnityInternals
    {
        private const string Jobs = "UnityEditor.TestTools.TestRunner.TestRun.";
        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.FlattenHierarchy;

        private static readonly List<string> missing = new();
        private static readonly Type? holderType = typeof(TestRunnerApi).Assembly.GetType(Jobs + "TestJobDataHolder");
        private static readonly Type? jobType = typeof(TestRunnerApi).Assembly.GetType(Jobs + "TestJobData");

        // TestRunnerApi.IsRunActive is no use: in test framework 1.1 it knows only of runs from the command line.
        private static readonly PropertyInfo? holder = Note("TestJobDataHolder.instance", holderType?.GetProperty("instance", Any));
        private static readonly FieldInfo? runs = Note("TestJobDataHolder.TestRuns", holderType?.GetField("TestRuns", Any));
        private static readonly FieldInfo? id = Note("TestJobData.guid", jobType?.GetField("guid", Any));
        private static readonly FieldInfo? isRunning = Note("TestJobData.isRunning", jobType?.GetField("isRunning", Any));

        /// <summary>Unity marks it as safe on any thread.</summary>
        public static Action? SignalTick { get; } = EditorAction("SignalTick");

        public static Action? UpdateInteractionModeSettings { get; } = EditorAction("UpdateInteractionModeSettings");

        public static IReadOnlyList<string> Missing => missing;

        public static IReadOnlyList<string>? ActiveJobs()
        {
            if (holder == null || id == null || isRunning == null || runs?.GetValue(holder.GetValue(null)) is not IEnumerable all) return null;
            return all.Cast<object>().Where(job => isRunning.GetValue(job) is true).Select(job => $"{id.GetValue(job)}").ToArray();
        }

        private static Action? EditorAction(string name)
        {
            var method = typeof(EditorApplication).GetMethod(name, Any, null, Type.EmptyTypes, null);
            return Note($"EditorApplication.{name}", method == null ? null : (Action?)Delegate.CreateDelegate(typeof(Action), method, false));
        }

        private static T? Note<T>(string name, T? member) where T : class
        {
            if (member == null) missing.Add(name);
            return member;
        }
    }
}
