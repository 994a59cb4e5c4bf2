//! Stored addresses and credentials of outside systems.
