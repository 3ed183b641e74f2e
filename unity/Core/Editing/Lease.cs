#nullable enable
using System.Collections.Generic;

namespace Playproof.Core.Editing
{
    /// <summary>Which job is active, and whether its client still wants it. This is all that other threads touch of a job.</summary>
    internal sealed class Lease
    {
        private const double LengthMs = 30_000;

        private readonly IUnity clock;
        private readonly object gate = new();
        private readonly HashSet<string> cancelled = new();
        private string? jobId;
        private RpcConnection? holder;
        private double renewedMs;
        private bool isDetached;

        public Lease(IUnity clock) => this.clock = clock;

        public string? JobId
        {
            get { lock (gate) return jobId; }
        }

        public bool IsAttended
        {
            get { lock (gate) return holder is { IsOpen: true }; }
        }

        /// <summary>It is carried over a reload, whose own time does not count, since no client can call then.</summary>
        public double SilentMs
        {
            get { lock (gate) return clock.NowMs - renewedMs; }
        }

        /// <summary>Why the job must stop, if it must.</summary>
        public string? Lapse
        {
            get
            {
                lock (gate)
                {
                    if (jobId != null && cancelled.Contains(jobId)) return EndCause.Cancelled;
                    return holder is { IsOpen: false } || SilentMs > LengthMs ? EndCause.Abandoned : null;
                }
            }
        }

        /// <summary>False if the job was cancelled while its start waited. Its client has been told that no test runs.</summary>
        public bool Grant(string job, RpcConnection? client, double silentMs)
        {
            lock (gate)
            {
                if (cancelled.Contains(job)) return false;
                (jobId, holder, renewedMs) = (job, client, clock.NowMs - silentMs);
                return true;
            }
        }

        public void Renew(string? job, RpcConnection client)
        {
            lock (gate)
            {
                if (job != null && job == jobId && !isDetached) (holder, renewedMs) = (client, clock.NowMs);
            }
        }

        public void Cancel(string job)
        {
            lock (gate) cancelled.Add(job);
        }

        /// <summary>Before the server closes its sockets, which must not be taken for the client's leaving.</summary>
        public void Detach()
        {
            lock (gate) (holder, isDetached) = (holder is { IsOpen: false } ? holder : null, true);
        }

        public void Release()
        {
            lock (gate) (jobId, holder) = (null, null);
        }
    }
}
