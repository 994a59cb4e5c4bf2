//! Finds, starts and stops a private PostgreSQL server, for `keelson dev` and for tests.
//!
//! Invariants:
//! - The server listens on `127.0.0.1` only, asks for a password, and never runs as root.
//! - It stops when the process that started it ends, however that process ends.
//! - One live process at a time uses a data folder, and a killed one never wedges it.
//! - No folder that this crate did not create has its permissions changed.

mod binaries;
mod cluster;
mod data_dir;
mod download;
mod error;
mod pid_file;
mod server;
mod supervisor;
mod user;

pub use error::Error;
pub use server::{LocalPostgres, Options};
