//! Operations, the queue, leases, locks and timers.
