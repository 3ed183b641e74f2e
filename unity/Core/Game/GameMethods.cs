#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Playproof.Internal;

namespace Playproof.Core.Game
{
    /// <summary>What each request for the game's own code does. Everything here is on the main thread.</summary>
    internal sealed class GameMethods
    {
        private readonly GameHost host;
        private readonly LogBook logs;
        private readonly Func<double> frame;
        private readonly Fields fields = new();
        private readonly Catalogue catalogue;
        private readonly StateReader state;
        private readonly Operations operations;
        private readonly DebugConsole console;
        private readonly Errands errands;
        private readonly bool isInProcess;
        private string? trap;
        private bool isStepping;

        /// <param name="isInProcess">For a test: a value is given as it is, as the root of its graph, and earlier tests' saves do not count.</param>
        public GameMethods(GameHost host, LogBook logs, Func<double> frame, bool isInProcess = false)
        {
            (this.host, this.logs, this.frame, this.isInProcess) = (host, logs, frame, isInProcess);
            var services = new Services(host);
            catalogue = new Catalogue(host, services);
            state = new StateReader(catalogue, fields);
            operations = new Operations(host, logs);
            console = new DebugConsole(host);
            errands = new Errands(Reply);
            Predicates = new Predicates(catalogue, state, logs, operations, services, host);

            var earlierSaves = isInProcess ? Registry.Saves : 0;
            catalogue.AddKey("frame", "Frames since the bridge started.", frame);
            catalogue.AddKey("paused", "Whether a step has paused the game.", () => Clock != Clock.Running);
            catalogue.AddKey("scenes", "The loaded scenes.", () => host.LoadedScenes);
            catalogue.AddKey("save_count", "How often the game has called Bridge.SaveFinished.", () => Registry.Saves - earlierSaves);
            catalogue.AddKey("services", "The services of each scope.", () => services.Overview);
            catalogue.AddKey("async_ops", "The latest commands and tracked tasks.", () => operations.Recent.Select(each => new { each.Id, each.Name, each.Status, each.Ending?.Reason }).ToArray());
            catalogue.AddKey("screen", "The visible texts and buttons.", () => Screens.Require(host).Widgets.Select(each => new Shown(each.Path, each.Text)).ToArray());
        }

        public Predicates Predicates { get; }
        public Clock Clock { get; private set; }

        public Dictionary<string, Action<ICall>> Handlers => new()
        {
            [Methods.Boot] = Answering(_ => Boot()),
            [Methods.Command] = Answering(Command),
            [Methods.State] = Answering(call => new Answer { Outcome = Outcome.Ok, Value = Capture(state.Open(call.Params<StateParams>().Key)()) }),
            [Methods.Wait] = Answering(call => Wait(call, call.Params<WaitParams>())),
            [Methods.Step] = Answering(call => Step(call, call.Params<StepParams>())),
            [Methods.Resume] = Answering(_ => Resume()),
            [Methods.Click] = Answering(call => Screens.Click(Screens.Require(host), call.Params<ClickParams>().Target)),
            [Methods.Press] = Answering(_ => throw new BridgeException(Outcome.Invalid, "Keys can be pressed only in a browser. Expose a command that does what the key does.")),
            [Methods.Screenshot] = Answering(call => Later(new ScreenshotErrand(call, Screens.Require(host), call.Params<ScreenshotParams>().View))),
        };

        public Description Describe(string saveFolder) => new()
        {
            Commands = catalogue.All(Exposure.Command).Select(member => member.AsCommand()).Concat(console.Entries).ToArray(),
            Keys = catalogue.All(Exposure.Key).Select(member => member.AsKey()).ToArray(),
            Predicates = Predicates.Entries.ToArray(),
            Faults = catalogue.Faults.ToArray(),
            HasScreen = host.Screen != null,
            DefinesReady = catalogue.Own(Exposure.Predicate, Predicates.GameReady) != null,
            SaveFolder = saveFolder,
        };

        /// <summary>From any thread. It fails the calls in progress, or else the next, even if the game catches what is thrown.</summary>
        public void OnTrapped(string what) => System.Threading.Interlocked.CompareExchange(ref trap, what, null);

        public void OnFrame()
        {
            operations.Poll(isNewFrame: true);
            errands.AdvanceAll();
            if (trap is { } what && !errands.IsEmpty) errands.FailAll(() => new Answer { Outcome = Outcome.NeedsEditor, Reason = what });
        }

        private Action<ICall> Answering(Func<ICall, Answer> answer) => call =>
        {
            var given = Verdict.Attempt(() => answer(call));
            errands.CheckWatches();
            if (given.Outcome.Length > 0) Reply(call, given);
        };

        private void Reply(ICall call, Answer answer)
        {
            if (System.Threading.Interlocked.Exchange(ref trap, null) is { } what) answer = new Answer { Outcome = Outcome.NeedsEditor, Reason = what, Id = answer.Id, Output = answer.Output };
            answer.Frame = frame();
            call.Reply(answer);
        }

        private Answer Later(Errand errand)
        {
            errands.Add(errand);
            return Errand.NotYet;
        }

        private Graph Capture(object? value) => isInProcess ? new Graph { Root = value } : GraphWriter.Write(value, host, fields);

        /// <summary>An async one goes on, and counts against the built-in game_ready.</summary>
        private Answer Boot()
        {
            if (!host.IsHeadless) return Verdict.Ok();
            foreach (var boot in catalogue.Boots)
            {
                var operation = operations.Start(new Operation("boot", boot.Key), () => boot.Value.Invoke());
                operation.IsUnattended = true;
                if (operation.Ending is { Outcome: not Outcome.Ok } failure) return failure;
            }
            return Verdict.Ok();
        }

        private Answer Command(ICall call)
        {
            var request = call.Params<CommandParams>();
            var own = catalogue.Own(Exposure.Command, request.Name);
            if (own == null && !console.Has(request.Name)) throw new BridgeException(Outcome.Unknown, $"There is no command \"{request.Name}\".");
            var arguments = own?.Bind(request.Arguments);
            operations.RequireRoom();
            var operation = new Operation(request.Id, request.Line) { IsOfConsole = own == null };
            var errand = new CommandErrand(call, request, Arm(request.Until, isFresh: true), operation, logs, Capture);
            operations.Start(operation, () => own != null ? own.Invoke(arguments!) : console.Execute(request.Line));
            return Later(errand);
        }

        private Answer Wait(ICall call, WaitParams request) => Later(new Errand(call, Arm(request.Until, isFresh: false), request.TimeoutMs));

        private Answer Step(ICall call, StepParams request)
        {
            var own = catalogue.Tick;
            if (isStepping) throw new BridgeException(Outcome.Unavailable, "Another step is in progress.");
            if (own == null && host.IsHeadless && request.Ticks > 0) throw new BridgeException(Outcome.Invalid, "Headless has no frames to step. Mark the method that advances the simulation with [GameTick].");
            Answer Tick()
            {
                var answer = operations.RunUnlisted(() => own!.Invoke());
                errands.CheckWatches();
                return answer;
            }
            var watch = Arm(request.Until, isFresh: false);
            var errand = new StepErrand(call, request, watch, own == null ? null : Tick, onEnded: () => (Clock, isStepping) = (Clock.Paused, false));
            (Clock, isStepping) = (own == null ? Clock.Stepping : Clock.Paused, true);
            return Later(errand);
        }

        private Answer Resume()
        {
            if (isStepping) throw new BridgeException(Outcome.Unavailable, "A step is in progress.");
            Clock = Clock.Running;
            return Verdict.Ok();
        }

        private Watch? Arm(Predicate? predicate, bool isFresh)
        {
            try
            {
                return predicate == null ? null : Predicates.Arm(predicate, isFresh);
            }
            catch (BridgeException error)
            {
                error.OfPredicate = true;
                throw;
            }
        }
    }
}
