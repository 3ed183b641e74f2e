#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Playproof.Core.Worlds
{
    /// <summary>
    /// As Play Mode begins, the SDK empties each UnityEvent that has a listener of a class it does not know. The test runner
    /// reports through such events, so a run would never finish.
    /// </summary>
    public static class EventAllowlist
    {
        public const string Filter = "VRC.Core.UnityEventFilter";
        private const string Field = "_allowedUnityEventTargetTypes";
        private const string Listener = "UnityEngine.TestTools.TestRunner.ITestRunnerListener";

        /// <summary>Gives null, or what it could not find.</summary>
        /// <param name="runnerTypes">Those of the test framework. Which listeners it has depends on its version.</param>
        public static string? Allow(Type? filter, IEnumerable<Type> runnerTypes)
        {
            if (filter == null) return $"the class {Filter}";
            var lazy = filter.GetField(Field, BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public)?.GetValue(null);
            if (lazy?.GetType().GetProperty("Value")?.GetValue(lazy) is not IDictionary allowed) return $"the lazy dictionary {Filter}.{Field}";
            var entry = allowed.GetType().GetGenericArguments().LastOrDefault()?.GetConstructor(new[] { typeof(List<string>), typeof(List<string>) });
            if (entry == null) return $"a constructor of two lists for the entries of {Filter}.{Field}";
            var listeners = runnerTypes.Where(type => type.IsClass && type.GetInterface(Listener) != null).ToList();
            foreach (var listener in listeners)
            {
                var methods = listener.GetInterface(Listener)!.GetMethods().Select(method => method.Name).ToList();
                allowed[listener] = entry.Invoke(new object[] { methods, new List<string>() });
            }
            return listeners.Count > 0 ? null : $"a class of the test framework that is an {Listener}";
        }
    }
}
