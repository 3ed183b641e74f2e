#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Playproof.Core.Game
{
    /// <summary>A command, key or predicate, however it was exposed.</summary>
    internal sealed class Member
    {
        private readonly Func<object?[], object?> invoke;

        public Member(string name, string description, Type resultType, ParameterInfo[] parameters, Func<object?[], object?> invoke)
        {
            (Name, Description, ResultType, this.invoke) = (name, description, resultType, invoke);
            Parameters = parameters;
        }

        public string Name { get; }
        public string Description { get; }
        public Type ResultType { get; }
        public ParameterInfo[] Parameters { get; }

        private string Usage => string.Join(" ", Parameters.Select(Describe).Prepend(Name));

        public static Member Of(string name, string description, Delegate body) =>
            new(name, description, body.Method.ReturnType, body.Method.GetParameters(), body.DynamicInvoke);

        public static string NameOf(Type type) =>
            type.IsEnum && Enum.GetNames(type) is { Length: <= 12 } names ? string.Join("|", names)
            : Nullable.GetUnderlyingType(type) is { } inner ? NameOf(inner)
            : type == typeof(int) ? "int"
            : type == typeof(float) ? "float"
            : type == typeof(bool) ? "bool"
            : type.IsPrimitive || type == typeof(string) ? type.Name.ToLowerInvariant()
            : type.IsArray ? (type.Name.IndexOf('<') >= 0 ? "list" : NameOf(type.GetElementType()!) + "[]")
            : type.Name.Split('`')[0];

        public Entry AsCommand() => Entry(Usage);
        public Entry AsKey() => Entry($"{Name}: {NameOf(ResultType)}");
        public Entry AsPredicate() => Entry(string.Join(":", Parameters.Select(Describe).Prepend(Name)));

        public object? Invoke(params object?[] arguments) => invoke(arguments);

        public object?[] Bind(IReadOnlyList<string> texts)
        {
            var hasRest = Parameters.Length > 0 && Parameters[Parameters.Length - 1].IsDefined(typeof(ParamArrayAttribute), false);
            if (texts.Count > Parameters.Length && !hasRest) throw Misuse("It has too many arguments.");
            return Parameters.Select((parameter, index) =>
                hasRest && index == Parameters.Length - 1 ? Rest(parameter, texts.Skip(index).ToArray())
                : index < texts.Count ? Convert(texts[index], parameter.ParameterType, parameter)
                : parameter.IsOptional ? parameter.DefaultValue
                : throw Misuse($"{parameter.Name} is missing.")).ToArray();
        }

        private static string Describe(ParameterInfo parameter) =>
            string.Format(CultureInfo.InvariantCulture, parameter.IsOptional ? "[{0}: {1}]" : "<{0}: {1}>", parameter.Name, NameOf(parameter.ParameterType));

        private Entry Entry(string signature) => new() { Name = Name, Signature = signature, Description = Description };

        private Array Rest(ParameterInfo parameter, string[] texts)
        {
            var items = Array.CreateInstance(parameter.ParameterType.GetElementType()!, texts.Length);
            for (var index = 0; index < texts.Length; index++) items.SetValue(Convert(texts[index], parameter.ParameterType.GetElementType()!, parameter), index);
            return items;
        }

        private object? Convert(string text, Type type, ParameterInfo parameter)
        {
            try
            {
                return Arguments.Parse(text, type);
            }
            catch (Exception error) when (error is FormatException or OverflowException)
            {
                throw Misuse($"\"{text}\" does not fit {parameter.Name}.");
            }
        }

        private BridgeException Misuse(string fault) => new(Outcome.Invalid, $"{fault} Usage: {Usage}");
    }
}
