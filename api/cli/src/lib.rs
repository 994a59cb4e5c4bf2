//! The commands that talk to the HTTP API.
