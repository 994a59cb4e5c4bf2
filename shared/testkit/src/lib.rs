//! Real servers for tests: PostgreSQL, an HTTP server that records what it is sent, and a
//! Terraform provider registry.
//!
//! Everything listens on loopback and ends with the test process. Failures panic, since the
//! caller is always a test.

mod eventually;
mod postgres;
mod recording;
mod registry;
mod unique;

pub use eventually::eventually;
pub use postgres::{TestPostgres, postgres};
pub use recording::{Gate, RecordedRequest, RecordingServer, Reply, Script};
pub use registry::{TestRegistry, zip_of};
pub use unique::unique;
