#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Playproof.Internal;

namespace Playproof.Core.Game
{
    /// <summary>Finds the instance behind an exposed member. Nothing is remembered, so a scene load cannot leave a stale one.</summary>
    internal sealed class Services
    {
        private readonly GameHost host;
        private readonly List<(Type Type, string Scope, Member? Holder)> declared = new();
        private readonly Lazy<(Type Scope, string Method)[]> frameworks;

        public Services(GameHost host)
        {
            this.host = host;
            // Each is a component with a Container, which has that method. VContainer's TryResolve is newer than its Resolve.
            var known = new[] { (Scope: "VContainer.Unity.LifetimeScope", Method: "Resolve"), (Scope: "Zenject.Context", Method: "TryResolve") };
            frameworks = new(() => known.SelectMany(each => host.Assemblies.Select(assembly => assembly.GetType(each.Scope)).OfType<Type>().Select(type => (type, each.Method))).ToArray());
        }

        /// <summary>For each scope, its services, each followed by " (missing)" if it is.</summary>
        public Dictionary<string, string[]> Overview =>
            Containers().Select(each => each.Scope).Union(Expected().Select(each => each.Scope)).ToDictionary(
                scope => scope,
                scope => Expected().Where(each => each.Scope == scope).Select(each => each.Type.Name + (Find(each.Type) == null ? " (missing)" : "")).Distinct().ToArray());

        public void Declare(Type type, string scope, Member? holder) => declared.Add((type, scope, holder));

        public bool AreReady(string scope)
        {
            var expected = Expected().Where(each => each.Scope == scope).ToList();
            return expected.Count > 0 ? expected.All(each => Find(each.Type) != null) : Containers().Any(each => each.Scope == scope);
        }

        public object Require(Type type) =>
            Find(type) ?? throw new BridgeException(Outcome.Unavailable, $"There is no {type.Name} now: not as a service, in a container or in a loaded scene.");

        private static object? Resolve(object container, MethodInfo method, Type wanted)
        {
            try
            {
                return method.Invoke(container, method.GetParameters().Select((each, index) => index == 0 ? wanted : each.DefaultValue).ToArray());
            }
            catch (TargetInvocationException error) when (error.InnerException?.GetType().Name == "VContainerException")
            {
                return null;
            }
        }

        private IEnumerable<(Type Type, string Scope)> Expected() =>
            declared.Select(each => (each.Type, each.Scope)).Concat(Registry.Services.Select(each => (each.Key, each.Value.Scope)));

        private object? Find(Type type)
        {
            var held = Registry.Services.Values.Select(each => (object?)each.Instance)
                .Concat(declared.Where(each => each.Holder != null && (type.IsAssignableFrom(each.Type) || each.Type.IsAssignableFrom(type))).Select(each => each.Holder!.Invoke()));
            // A class is often registered only under an interface.
            var names = type.GetInterfaces().Where(each => each.Namespace?.StartsWith("System", StringComparison.Ordinal) != true).Prepend(type);
            var resolved = Containers().SelectMany(container => names.Select(container.Resolve));
            if (held.Concat(resolved).FirstOrDefault(each => type.IsInstanceOfType(each) && !host.IsDestroyed(each!)) is { } found) return found;
            var inScenes = host.FindObjects(type).Take(2).ToList();
            return inScenes.Count < 2 ? inScenes.FirstOrDefault()
                : throw new BridgeException(Outcome.Unavailable, $"The loaded scenes have more than one {type.Name}. Choose with Bridge.Service.");
        }

        private IEnumerable<(string Scope, Func<Type, object?> Resolve)> Containers()
        {
            foreach (var each in Registry.Containers) yield return (each.Key, each.Value);
            foreach (var (scopeType, methodName) in frameworks.Value)
            {
                foreach (var scope in host.FindObjects(scopeType))
                {
                    if (scopeType.GetProperty("Container")?.GetValue(scope) is not { } container) continue;
                    var method = container.GetType().GetMethods().First(each =>
                        each.Name == methodName && each.GetParameters() is { Length: > 0 } all && all[0].ParameterType == typeof(Type) && all.Skip(1).All(rest => rest.IsOptional));
                    yield return (scope.GetType().Name, wanted => Resolve(container, method, wanted));
                }
            }
        }
    }
}
