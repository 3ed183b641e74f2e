#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Playproof.Core.Editing
{
    /// <summary>Knows whether the loaded code is the code on disk.</summary>
    public sealed class ScriptWatch
    {
        private const string CompiledKey = "Playproof.Compiled";
        private const int MaxErrors = 1000;

        /// <summary>Unity may begin to compile or reload an update or two after the cause.</summary>
        private const int CalmFramesNeeded = 3;

        private readonly IScripts scripts;
        private readonly ITextStore session;
        private readonly List<CompileError> errors = new();
        private int calmFrames;
        private bool isLoadedCodeStale;
        private bool askedForErrors;
        private bool askedForReload;

        internal ScriptWatch(IUnity unity) => (scripts, session) = (unity.Scripts, unity.Session);

        private string[] Compiled => (session[CompiledKey] ?? "").Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

        public void OnCompilationStarted()
        {
            errors.Clear();
            calmFrames = 0;
        }

        public void OnAssemblyCompiled(string assembly, IEnumerable<CompileError> found)
        {
            errors.AddRange(found.Take(MaxErrors - errors.Count));
            session[CompiledKey] = string.Join("\n", Compiled.Union(new[] { assembly }));
            isLoadedCodeStale = true;
        }

        internal void Tick() => calmFrames = scripts.IsCompilingOrImporting ? 0 : Math.Min(calmFrames + 1, CalmFramesNeeded);

        internal void Refresh()
        {
            (calmFrames, askedForErrors, askedForReload) = (0, false, false);
            session[CompiledKey] = null;
            scripts.Refresh();
        }

        /// <summary>Also asks Unity for whatever step is missing, so call it only when nothing would be interrupted.</summary>
        internal Readiness Settle()
        {
            var settling = new Readiness { State = ReadyState.Settling };
            if (scripts.IsCompilingOrImporting || calmFrames < CalmFramesNeeded) return settling;
            if (scripts.CompilationFailed)
            {
                if (errors.Count > 0 || askedForErrors) return new Readiness { State = ReadyState.CompileFailed, Errors = errors.ToArray() };
                // The errors are older than this domain, and Unity gives them only as it compiles.
                (askedForErrors, calmFrames) = (true, 0);
                scripts.RequestCompilation();
                return settling;
            }
            if (!isLoadedCodeStale) return new Readiness { State = ReadyState.Ready, Names = Compiled };
            // No reload follows a compilation for a build, which cannot be told from any other.
            if (!askedForReload) scripts.RequestReload();
            askedForReload = true;
            return settling;
        }
    }
}
