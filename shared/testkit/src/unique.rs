//! Names that keep parallel tests apart.

/// `prefix`, an underscore and twelve random hex digits: fit for SQL and for Keelson's names.
pub fn unique(prefix: &str) -> String {
    format!("{prefix}_{:012x}", rand::random::<u64>() >> 16)
}
