//! The connection type `http`, and the kind that manages a resource of a JSON REST API.

mod address;
pub(crate) mod connection;
mod drift;
mod failure;
pub(crate) mod resource;
