#nullable enable
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;

namespace Playproof.Core.Editing
{
    /// <summary>A folder that only this user can open, as far as its file system has permissions.</summary>
    public sealed class PrivateFolder
    {
        private const int OwnerOnly = 0b111_000_000;
        private const int Attempts = 10;
        private const int RetryMs = 20;
        private const int CommandTimeoutMs = 10_000;

        private readonly string path;
        private bool mustRestrict;

        /// <param name="isRestricted">This process has restricted it before, so that is repeated only if it has to be made anew.</param>
        public PrivateFolder(string path, bool isRestricted)
        {
            this.path = path;
            mustRestrict = !isRestricted;
        }

        public static bool IsFault(Exception error) => error is IOException or UnauthorizedAccessException or DllNotFoundException;

        public string PathOf(string name) => Path.Combine(path, name);

        /// <summary>A reader sees the old text or the new, never a part.</summary>
        public void Publish(string name, string text)
        {
            Ensure();
            var draft = PathOf(name + ".tmp");
            File.WriteAllText(draft, text);
            Retry(() =>
            {
                if (File.Exists(PathOf(name))) File.Replace(draft, PathOf(name), null);
                else File.Move(draft, PathOf(name));
            });
        }

        public void AppendLine(string name, string line)
        {
            Ensure();
            FileStream? file = null;
            Retry(() => file = new FileStream(PathOf(name), FileMode.Append, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete));
            using var writer = new StreamWriter(file!);
            writer.Write(line + "\n");
        }

        public void Prune(string pattern, TimeSpan age)
        {
            Ensure();
            foreach (var file in Directory.GetFiles(path, pattern))
            {
                if (DateTime.UtcNow - File.GetLastWriteTimeUtc(file) > age) File.Delete(file);
            }
        }

        /// <summary>On Windows, virus scanners hold a new file for a moment.</summary>
        private static void Retry(Action action)
        {
            for (var attempt = 1; ; attempt++)
            {
                try
                {
                    action();
                    return;
                }
                catch (Exception error) when (IsFault(error) && attempt < Attempts)
                {
                    Thread.Sleep(RetryMs);
                }
            }
        }

        private void Ensure()
        {
            if (!mustRestrict && Directory.Exists(path)) return;
            Directory.CreateDirectory(path);
            if (Environment.OSVersion.Platform == PlatformID.Win32NT) RestrictOnWindows();
            else _ = ChangeMode(System.Text.Encoding.UTF8.GetBytes(path + "\0"), OwnerOnly);
            mustRestrict = false;
        }

        /// <summary>.NET Standard has no API for access lists.</summary>
        private void RestrictOnWindows()
        {
            var arguments = $"\"{path}\" /inheritance:r /grant:r \"{Environment.UserDomainName}\\{Environment.UserName}:(OI)(CI)F\"";
            var command = new ProcessStartInfo(Path.Combine(Environment.SystemDirectory, "icacls.exe"), arguments) { UseShellExecute = false, CreateNoWindow = true };
            try
            {
                using var process = Process.Start(command);
                process.WaitForExit(CommandTimeoutMs);
            }
            catch (Win32Exception)
            {
                // The folder keeps the project's own permissions.
            }
        }

        [DllImport("libc", EntryPoint = "chmod")]
        private static extern int ChangeMode(byte[] path, int mode);
    }
}
