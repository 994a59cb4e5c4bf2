//! The stated limits. `docs/api.md` lists them for callers.

/// Bytes in a request body, and so in a blueprint file.
pub const BODY_BYTES: usize = 16 << 20;
/// Bytes of JSON in one operation's input or output, or in one resource's spec.
pub const PAYLOAD_BYTES: usize = 1 << 20;
/// Levels of nesting in any document.
pub const NESTING: usize = 64;
/// Children or resources in one request, after aliases and `for_each` expand.
pub const ITEMS: usize = 50_000;
/// Entries in all the `depends_on` lists of one submission.
pub const DEPENDENCIES: usize = 500_000;
/// Labels on one operation.
pub const LABELS: usize = 32;
/// Faults listed in one reply.
pub const FAULTS: usize = 200;
/// Items on a page when the caller does not say.
pub const DEFAULT_PAGE: u32 = 50;
/// Items on the largest page.
pub const LARGEST_PAGE: u32 = 500;
/// Hours for which an `Idempotency-Key` makes a request safe to repeat.
pub const IDEMPOTENCY_HOURS: u16 = 24;
/// Seconds that `?wait=` may ask for.
pub const WAIT_SECONDS: f64 = 60.0;
