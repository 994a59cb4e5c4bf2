//! Resource kinds and connection types.
//!
//! Invariants: a provider knows nothing of Keelson's database, plans or operations. It is handed
//! a connection and a spec, and talks to one outside system through the outbound dialer.

mod kind;

pub use kind::{Call, Confinement, Endpoint, Lookup, ProviderError, Remote, ResourceKind};

/// Pooled clients.
pub struct Clients;
