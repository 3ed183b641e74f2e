#nullable enable
using System;
using System.IO;
using System.Linq;
using Playproof.Core.Editing;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEngine;

namespace Playproof.Editor
{
    /// <summary>Starts Core in each script domain and passes Unity's events to it.</summary>
    internal static class Bootstrap
    {
        [InitializeOnLoadMethod]
        private static void Start()
        {
            if (!EditorService.ShouldServe(AssetDatabase.IsAssetImportWorkerProcess(), Application.isBatchMode)) return;
            try
            {
                var runner = new TestRunnerAdapter();
                var service = new EditorService(new UnityAdapter(runner));
                Connect(service);
                runner.Report(service.Jobs);
                if (service.AnnouncementFault is { } fault) Warn(fault);
            }
            catch (Exception error)
            {
                Warn(error.ToString());
            }
        }

        private static void Connect(EditorService service)
        {
            AssemblyReloadEvents.beforeAssemblyReload += service.BeforeReload;
            EditorApplication.quitting += service.BeforeQuit;
            EditorApplication.update += service.Tick;
            Application.logMessageReceivedThreaded += (message, stackTrace, type) => service.Jobs.Console.OnLog(type.ToString(), message, stackTrace);
            CompilationPipeline.compilationStarted += _ => service.Scripts.OnCompilationStarted();
            CompilationPipeline.assemblyCompilationFinished += (path, messages) => service.Scripts.OnAssemblyCompiled(
                Path.GetFileNameWithoutExtension(path),
                messages
                    .Where(message => message.type == CompilerMessageType.Error)
                    .Select(error => new CompileError { Message = error.message ?? "", File = error.file ?? "", Line = error.line, Column = error.column }));
        }

        // An error would fail the test that is running.
        private static void Warn(string cause) => Debug.LogWarning($"Playproof cannot offer this Editor to the playproof command: {cause}");
    }
}
