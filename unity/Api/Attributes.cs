#nullable enable
using System;
using System.Diagnostics;
using Playproof.Internal;

// Each use of these is left out of a release build by the compiler, so a game needs no #if.
namespace Playproof
{
    /// <summary>A method that Playproof can call. It refuses by returning false or with <see cref="Bridge.Refuse"/>, and may be async or a coroutine.</summary>
    [Conditional(Builds.Editor), Conditional(Builds.Development), AttributeUsage(AttributeTargets.Method)]
    public sealed class GameCommandAttribute : ExposedAttribute
    {
        public GameCommandAttribute(string name, string description = "") : base(Exposure.Command, name, description) { }
    }

    /// <summary>A value that Playproof can read. An object is read whole, private fields included.</summary>
    [Conditional(Builds.Editor), Conditional(Builds.Development), AttributeUsage(AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Method)]
    public sealed class GameStateAttribute : ExposedAttribute
    {
        public GameStateAttribute(string name, string description = "") : base(Exposure.Key, name, description) { }
    }

    /// <summary>A bool that Playproof can wait for. A method may take one argument, given as <c>name:argument</c>.</summary>
    [Conditional(Builds.Editor), Conditional(Builds.Development), AttributeUsage(AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Method)]
    public sealed class GamePredicateAttribute : ExposedAttribute
    {
        public GamePredicateAttribute(string name, string description = "") : base(Exposure.Predicate, name, description) { }
    }

    /// <summary>Advances the simulation by one tick. Without one, a step is a frame.</summary>
    [Conditional(Builds.Editor), Conditional(Builds.Development), AttributeUsage(AttributeTargets.Method)]
    public sealed class GameTickAttribute : ExposedAttribute
    {
        public GameTickAttribute() : base(Exposure.Tick, "tick", "") { }
    }

    /// <summary>A static method that starts the game headless, where no scene is loaded. It may be async.</summary>
    [Conditional(Builds.Editor), Conditional(Builds.Development), AttributeUsage(AttributeTargets.Method)]
    public sealed class HeadlessBootAttribute : ExposedAttribute
    {
        public HeadlessBootAttribute() : base(Exposure.Boot, "boot", "") { }
    }

    /// <summary>On a class, <c>services_ready:scope</c> waits for an instance of it. On a static field or property, that is where the instance is.</summary>
    [Conditional(Builds.Editor), Conditional(Builds.Development), AttributeUsage(AttributeTargets.Class | AttributeTargets.Field | AttributeTargets.Property, Inherited = false)]
    public sealed class GameServiceAttribute : ExposedAttribute
    {
        public GameServiceAttribute(string scope = Bridge.GlobalScope) : base(Exposure.Service, scope, "") { }
    }
}
