//! The connection type `postgres`, and the kinds that manage a PostgreSQL server's objects.
//!
//! A kind implements [`object::Object`]. [`Managed`] adds what they all share: the guard, the
//! choice of session, external IDs, and the mark that proves an object to be ours.

pub(crate) mod database;
pub(crate) mod extension;
pub(crate) mod grant;
pub(crate) mod role;
pub(crate) mod schema;

mod config;
pub(crate) mod connection;
mod dial;
mod failure;
mod guard;
mod managed;
mod names;
mod object;
mod own;
mod pool;
mod scram;
mod session;

pub(crate) use managed::Managed;
pub use own::OwnDatabase;
pub(crate) use pool::Pool;
