#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using Playproof.Core.Game;
using Playproof.Testing;

namespace Playproof.Core.Testing
{
    /// <summary>The bridge of one test. Its calls come from this process, and nothing listens.</summary>
    public sealed class TestBridge : IBridgeInLoop
    {
        /// <summary>A waiting call is resumed once a frame, so this many times with no frame between mean that none will come.</summary>
        private const int MostIdleSteps = 100;

        private readonly LogBook logs;
        private readonly GameMethods methods;
        private readonly Dictionary<string, Action<ICall>> handlers;
        private double frame;
        private bool isOpen = true;

        public TestBridge(GameHost host)
        {
            logs = new LogBook(null, () => frame);
            methods = new GameMethods(host, logs, () => frame, isInProcess: true);
            handlers = methods.Handlers;
        }

        public Clock Clock => methods.Clock;
        public bool WantsToQuit => false;
        public Description Description => methods.Describe("");

        public void Tick()
        {
            frame++;
            methods.OnFrame();
        }

        public void Log(string type, string? message, string? stackTrace = null) => logs.Add(type, message ?? "", stackTrace);

        public void OnSceneLoaded(string name) => methods.Predicates.OnSceneLoaded(name);

        public void Dispose() => isOpen = false;

        /// <summary>For a method that answers at once.</summary>
        public Answer Ask(string method, object parameters) => Send(method, parameters).Answer!;

        public IEnumerator Ask(string method, object parameters, Action<Answer> onAnswer)
        {
            var call = Send(method, parameters);
            for (var (seen, idle) = (frame, 0); call.Answer == null; (seen, idle) = (frame, frame == seen ? idle + 1 : 0))
            {
                if (idle == MostIdleSteps) throw new PlayproofException("No frame reaches the bridge. The test has timed out, or the object named Playproof was destroyed.");
                yield return null;
            }
            onAnswer(call.Answer);
        }

        private Call Send(string method, object parameters)
        {
            if (!isOpen) throw new PlayproofException("That call was made in a test that has ended.");
            var call = new Call(parameters);
            handlers[method](call);
            return call;
        }

        private sealed class Call : ICall
        {
            private readonly object parameters;

            public Call(object parameters) => this.parameters = parameters;

            public Answer? Answer { get; private set; }
            public bool IsOpen => true;

            public T Params<T>() => (T)parameters;
            public void Reply(object result) => Answer = (Answer)result;
        }
    }
}
