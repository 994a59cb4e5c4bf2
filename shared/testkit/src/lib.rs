//! Real servers for tests: PostgreSQL, and an HTTP server that records what it is sent.
//!
//! Everything listens on loopback and ends with the test process. Failures panic, since the
//! caller is always a test.

mod eventually;
mod postgres;
mod recording;
mod unique;

pub use eventually::eventually;
pub use postgres::{TestPostgres, postgres};
pub use recording::{Gate, RecordedRequest, RecordingServer, Reply, Script};
pub use unique::unique;
