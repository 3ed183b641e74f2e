#nullable enable
using System;
using System.Collections;
using System.Runtime.CompilerServices;
using NUnit.Framework;
using Playproof.Core.Testing;
using UnityEngine;
using UnityEngine.TestTools;

[assembly: InternalsVisibleTo("Playproof.VRChat")]

namespace Playproof.Testing
{
    /// <summary>
    /// Gives each Play Mode test a fresh scene and session, and ends both after it, even if it failed. The time settings
    /// are put back too.
    /// </summary>
    public abstract class PlayModeTest
    {
        internal const string NeedsPlayMode = "A PlayModeTest needs Play Mode. Put it in an assembly that is not only for the Editor.";

        private static TestLifecycle lifecycle = new(new UnityStage());

        /// <summary>The commands, keys and predicates that the game exposes.</summary>
        protected GameDriver Driver => lifecycle.Game;

        /// <summary>For each of loading the scene, starting the session and ending it, in real time.</summary>
        protected virtual TimeSpan SessionTimeout => TimeSpan.FromSeconds(60);

        [UnitySetUp]
        public IEnumerator PlayproofSetUp() =>
            lifecycle.SetUp(new TestPlan { Fixture = this, Limit = SessionTimeout, Prepare = Prepare, StartSession = StartSession, EndSession = EndSession });

        [UnityTearDown]
        public IEnumerator PlayproofTearDown() => lifecycle.TearDown();

        [OneTimeTearDown]
        public void PlayproofEndFixture() => lifecycle.EndFixture();

        /// <summary>Runs once the scene is loaded, before your own set-ups.</summary>
        protected virtual IEnumerator StartSession() => TestPlan.Nothing();

        /// <summary>Runs before the scene is unloaded, also if the start threw. Remove here what outlives a scene.</summary>
        protected virtual IEnumerator EndSession() => TestPlan.Nothing();

        /// <summary>Runs that as soon as the test is over, even after a time-out.</summary>
        protected void AtEnd(Action cleanUp) => lifecycle.AtEnd(cleanUp);

        /// <summary>Loads the class's scene asset anew.</summary>
        protected IEnumerator ReloadScene() => lifecycle.ReloadScene();

        private protected virtual void Prepare() { }

        /// <summary>With domain reload off, an aborted run would leave its unfinished test to the next.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Forget() => lifecycle = new TestLifecycle(new UnityStage());
    }
}
