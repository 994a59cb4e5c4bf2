//! The schema, as plain SQL embedded in the binary.
