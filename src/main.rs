//! Keelson.
fn main() {}
