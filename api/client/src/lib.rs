//! A typed client for the HTTP API.
//!
//! Invariants:
//! - A request that is repeated carries the same `Idempotency-Key`, so it takes effect once.
//! - The token goes to the configured URL only: redirects are not followed.
//! - Every wait is bounded, except following an operation on a server that answers.
//!
//! A route is one method under `routes/`, built on [`Request`].

mod client;
mod download;
mod error;
mod follow;
mod request;
mod retry;
mod routes;
mod sse;
mod transport;

pub use client::Client;
pub use download::Download;
pub use error::Error;
pub use follow::{Follower, Update};
pub use request::Request;
pub use routes::operations::OperationFilter;
pub use transport::{Answering, Transport};
