#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using Playproof.Internal;

namespace Playproof.Core.Game
{
    /// <summary>All that the game exposes. A line of its own wins over an attribute, and that over what is built in.</summary>
    internal sealed class Catalogue
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private readonly Dictionary<(Exposure, string), Member> marked = new();
        private readonly Dictionary<string, Member> builtInKeys = new();
        private readonly List<string> faults = new();
        private readonly Services services;

        public Catalogue(GameHost host, Services services)
        {
            this.services = services;
            var api = typeof(Bridge).Assembly.GetName().Name;
            var users = host.Assemblies.Where(assembly => assembly == typeof(Bridge).Assembly || assembly.GetReferencedAssemblies().Any(each => each.Name == api));
            foreach (var type in users.SelectMany(TypesOf))
            {
                foreach (var bearer in type.GetMembers(Declared).Where(member => member is not Type).Prepend(type))
                {
                    if (!bearer.IsDefined(typeof(ExposedAttribute), false)) continue;
                    foreach (var mark in bearer.GetCustomAttributes<ExposedAttribute>(false)) Add(mark, bearer);
                }
            }
        }

        /// <summary>In the order of their full names.</summary>
        public SortedList<string, Member> Boots { get; } = new(StringComparer.Ordinal);

        public Member? Tick => Own(Exposure.Tick, "tick");

        public IEnumerable<string> Faults =>
            faults.Concat(Registry.Lines.Select(line => Describe(FaultOf(line.Key.Kind, line.Key.Name, line.Value.Body.Method), $"\"{line.Key.Name}\"")).OfType<string>());

        public void AddKey<T>(string name, string description, Func<T> read) =>
            builtInKeys[name] = new Member(name, description, typeof(T), Array.Empty<ParameterInfo>(), _ => read());

        public Member? Own(Exposure kind, string name) =>
            Registry.Lines.TryGetValue((kind, name), out var line) ? Member.Of(name, line.Description, line.Body)
            : marked.TryGetValue((kind, name), out var member) ? member
            : null;

        public Member? Key(string name) => Own(Exposure.Key, name) ?? (builtInKeys.TryGetValue(name, out var member) ? member : null);

        public IEnumerable<Member> All(Exposure kind)
        {
            var own = Registry.Lines.Keys.Concat(marked.Keys).Where(key => key.Item1 == kind).Select(key => key.Item2).OrderBy(name => name, StringComparer.Ordinal);
            return kind == Exposure.Key ? own.Union(builtInKeys.Keys).Select(name => Key(name)!) : own.Distinct().Select(name => Own(kind, name)!);
        }

        private static IEnumerable<Type> TypesOf(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException partial)
            {
                return partial.Types.OfType<Type>();
            }
        }

        private static string? Describe(string? fault, string owner) => fault == null ? null : $"{owner} {fault}";

        private static string? FaultOf(Exposure kind, string name, MemberInfo bearer)
        {
            var method = bearer as MethodInfo;
            var parameters = method?.GetParameters() ?? Array.Empty<ParameterInfo>();
            var mostParameters = kind == Exposure.Command ? int.MaxValue : kind == Exposure.Predicate ? 1 : 0;
            if (kind != Exposure.Service && !Regex.IsMatch(name, @"^[\w.\-/]+\z")) return $"is named \"{name}\". Use letters, digits and _ . - / only.";
            if (bearer.DeclaringType?.ContainsGenericParameters == true || method?.ContainsGenericParameters == true) return "is generic.";
            if (bearer is PropertyInfo { GetMethod: null }) return "has no getter.";
            if (parameters.Length > mostParameters) return "has too many parameters.";
            if (parameters.FirstOrDefault(each => !Arguments.CanParse(each.ParameterType)) is { } odd) return $"takes a {odd.ParameterType.Name}, which no text can give.";
            if (method?.ReturnType == typeof(void) && method.IsDefined(typeof(AsyncStateMachineAttribute), false)) return "is async void, so its end cannot be seen. Return a Task.";
            if (kind == Exposure.Tick && method!.ReturnType != typeof(void) && Operation.IsAsync(method.ReturnType)) return "is async, but a tick must end before it returns.";
            if (kind == Exposure.Predicate && TypeOf(bearer) != typeof(bool)) return "is no bool.";
            if (kind == Exposure.Key && TypeOf(bearer) == typeof(void)) return "returns nothing.";
            return kind is Exposure.Boot or Exposure.Service && bearer is not Type && !IsStatic(bearer) ? "must be static." : null;
        }

        private static Type TypeOf(MemberInfo bearer) => bearer switch
        {
            MethodInfo method => method.ReturnType,
            PropertyInfo property => property.PropertyType,
            FieldInfo field => field.FieldType,
            _ => (Type)bearer,
        };

        private static bool IsStatic(MemberInfo bearer) => bearer is MethodInfo { IsStatic: true } or FieldInfo { IsStatic: true } or PropertyInfo { GetMethod: { IsStatic: true } };

        private void Add(ExposedAttribute mark, MemberInfo bearer)
        {
            var owner = $"{bearer.DeclaringType?.FullName}.{bearer.Name}".TrimStart('.');
            var isTaken = marked.ContainsKey((mark.Kind, mark.Name));
            if (Describe(isTaken ? $"takes the name \"{mark.Name}\", which is already in use." : FaultOf(mark.Kind, mark.Name, bearer), owner) is { } fault)
            {
                faults.Add(fault);
                return;
            }
            var member = bearer is Type ? null : MemberOf(mark, bearer);
            if (mark.Kind == Exposure.Service) services.Declare(TypeOf(bearer), mark.Name, member);
            else if (mark.Kind == Exposure.Boot) Boots[owner] = member!;
            else marked[(mark.Kind, mark.Name)] = member!;
        }

        private Member MemberOf(ExposedAttribute mark, MemberInfo bearer)
        {
            var method = bearer as MethodInfo ?? (bearer as PropertyInfo)?.GetMethod;
            var isStatic = IsStatic(bearer);
            return new Member(mark.Name, mark.Description, TypeOf(bearer), method?.GetParameters() ?? Array.Empty<ParameterInfo>(), arguments =>
            {
                var target = isStatic ? null : services.Require(bearer.DeclaringType!);
                return method != null ? method.Invoke(target, arguments) : ((FieldInfo)bearer).GetValue(target);
            });
        }
    }
}
