#nullable disable
#pragma warning disable CS0414
using System;
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Worlds;

namespace UnityEngine.TestTools.TestRunner
{
    internal interface ITestRunnerListener
    {
        void RunStarted();
        void RunFinished();
    }
}

namespace PlayMode
{
    public sealed class AllowlistCases
    {
        private static readonly Type[] Runner = { typeof(Reporter), typeof(string), typeof(UnityEngine.TestTools.TestRunner.ITestRunnerListener) };

        public object RunFinishes(bool isBare)
        {
            var missing = isBare ? null : EventAllowlist.Allow(typeof(Filter), Runner);
            return new object[] { missing, Filter.Keeps(typeof(Reporter), "RunFinished"), Filter.Keeps(typeof(Reporter), "Delete"), Filter.Keeps(typeof(string), "RunFinished") };
        }

        public object Moved() =>
            new[] { null, typeof(string), typeof(Reshaped) }.Select(filter => EventAllowlist.Allow(filter, Runner)).Append(EventAllowlist.Allow(typeof(Filter), new[] { typeof(string) })).ToArray();

        private sealed class Reporter : UnityEngine.TestTools.TestRunner.ITestRunnerListener
        {
            public void RunStarted() { }
            public void RunFinished() { }
        }

        /// <summary>Of the same shape as the SDK's.</summary>
        private static class Filter
        {
            private static readonly Lazy<Dictionary<Type, Entry>> _allowedUnityEventTargetTypes = new(() => new());

            public static bool Keeps(Type target, string method) => _allowedUnityEventTargetTypes.Value.TryGetValue(target, out var entry) && entry.Methods.Contains(method);

            private sealed class Entry
            {
                public readonly List<string> Methods;

                public Entry(List<string> methods, List<string> properties) => Methods = methods;
            }
        }

        private static class Reshaped
        {
            private static readonly Lazy<Dictionary<Type, object>> _allowedUnityEventTargetTypes = new(() => new());
        }
    }
}
