//! Stored addresses and credentials of outside systems.
//!
//! Invariant: a config is stored encrypted, and only [`open`] decrypts it, for a worker.

mod commands;
mod open;
mod plugin;
pub mod read;

pub use commands::{CreateConnection, DeleteConnection, UpdateConnection};
use keelson_access::{Purpose, SealedColumn};
pub use open::{Opened, Usable, open, revisions, usable};
pub use plugin::register;

const CONFIG: Purpose = Purpose("connection config");

/// Where configs are sealed.
pub const SEALED: &[SealedColumn] =
    &[SealedColumn { table: "connections", column: "sealed_config", purposes: &[CONFIG] }];
