//! Waiting for a condition instead of for a length of time.

use std::time::Duration;

/// Long enough for a loaded machine: it is only ever reached by a test that fails.
const PATIENCE: Duration = Duration::from_secs(120);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// Calls `probe` until it returns a value. Panics, naming `what`, if it never does.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let poll = async {
        let mut pause = Duration::from_millis(2);
        loop {
            if let Some(value) = probe().await {
                return value;
            }
            tokio::time::sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    };
    let outcome = tokio::time::timeout(PATIENCE, poll).await;
    outcome.unwrap_or_else(|_| panic!("gave up after {PATIENCE:?} waiting for: {what}"))
}
