#nullable enable
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Linq;

namespace Playproof.Core.Editing
{
    /// <summary>
    /// Turns off the Editor's throttling during a job. These settings are shared by all of a user's Editors, so their
    /// journal lies beside them in EditorPrefs: whichever Editor sees the change, after a crash too, sees how to undo it.
    /// </summary>
    internal sealed class Throttling
    {
        private const string JournalKey = "Playproof.ChangedSettings";
        private const int JournalVersion = 1;
        private const int ClockDriftSeconds = 5;

        private readonly IEditorPrefs prefs;
        private readonly int pid;

        public Throttling(IEditorPrefs prefs, int pid) => (this.prefs, this.pid) = (prefs, pid);

        public void TurnOff()
        {
            // Read before the journal: if there is still none, no other Editor had changed these.
            var changes = new[] { Plan("ApplicationIdleTime", 0), Plan("InteractionMode", 1) };
            var journal = prefs[JournalKey] == null ? new Journal { Version = JournalVersion, Changes = changes } : ReadJournal();
            if (journal == null) return;
            journal.Holders = journal.Holders.Where(holder => holder.Pid != pid).Append(new Holder { Pid = pid, StartedAt = StartOf(pid) ?? 0 }).ToArray();
            prefs[JournalKey] = JsonWriter.Write(journal);
            foreach (var change in journal.Changes.Where(change => prefs.GetInt(change.Key) == change.Before)) prefs.SetInt(change.Key, change.After);
            prefs.Apply();
        }

        /// <summary>The last living Editor to let go restores the settings, except one that the user has changed since.</summary>
        public void Restore()
        {
            if (ReadJournal() is not { } journal) return;
            journal.Holders = journal.Holders.Where(holder => holder.Pid != pid && IsAlive(holder)).ToArray();
            if (journal.Holders.Count > 0)
            {
                prefs[JournalKey] = JsonWriter.Write(journal);
                return;
            }
            foreach (var change in journal.Changes.Where(change => prefs.GetInt(change.Key) == change.After)) prefs.SetInt(change.Key, change.Before);
            prefs[JournalKey] = null;
            prefs.Apply();
        }

        /// <summary>A process id is given out again. A name would not tell: Mono gives its own process another than the rest.</summary>
        private static bool IsAlive(Holder holder) => Math.Abs(StartOf(holder.Pid) - holder.StartedAt ?? double.MaxValue) < ClockDriftSeconds;

        private static double? StartOf(int process)
        {
            try
            {
                using var found = Process.GetProcessById(process);
                return found.HasExited ? null : (double?)new DateTimeOffset(found.StartTime).ToUnixTimeSeconds();
            }
            catch (Exception error) when (error is ArgumentException or InvalidOperationException or Win32Exception)
            {
                return null;
            }
        }

        private Change Plan(string key, int after) => new() { Key = key, Before = prefs.GetInt(key), After = after };

        /// <summary>The journal of a newer package is left to that package, and so are the settings.</summary>
        private Journal? ReadJournal()
        {
            try
            {
                return prefs[JournalKey] is { } text && JsonBinder.Parse<Journal>(text) is { Version: JournalVersion } journal ? journal : null;
            }
            catch (FormatException)
            {
                return null;
            }
        }

        private sealed class Journal
        {
            public int Version;
            public IReadOnlyList<Holder> Holders = Array.Empty<Holder>();
            public IReadOnlyList<Change> Changes = Array.Empty<Change>();
        }

        private sealed class Holder
        {
            public int Pid;
            public double StartedAt;
        }

        private sealed class Change
        {
            public string Key = "";
            [MayBeAbsent] public int? Before;
            public int After;
        }
    }
}
