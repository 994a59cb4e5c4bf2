//! Resource kinds and connection types.
//!
//! Invariants: a provider knows nothing of Keelson's database, plans or operations. It is handed
//! a connection and a spec, and talks to one outside system through the outbound dialer, a plugin
//! or Keelson's own API. What a create or an update returns equals its spec, and reads back the same
//! until something outside changes it.

mod builtin;
mod clients;
mod connection;
mod hosted;
mod http;
mod kind;
pub mod lane;
mod lanes;
mod postgres;
mod registry;
pub mod s3;
pub mod series;
mod spec;
mod terraform;

pub use clients::Clients;
pub use connection::{ConnectionType, SeriesSink};
pub use hosted::{
    api::{Acting, OwnApi, OwnRequest},
    connection::OWN_API,
};
pub use keelson_tfregistry::{Finder, Origin as PluginOrigin, Pin};
pub use kind::{Call, Confinement, Endpoint, Lookup, ProviderError, Remote, ResourceKind, Seed};
pub use postgres::OwnDatabase;
pub use registry::{catalog, connection_type, connection_type_names, kind};
pub use terraform::Plugins;
