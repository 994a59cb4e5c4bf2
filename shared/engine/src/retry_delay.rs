//! The delay between attempts.
//!
//! This is the only use of `backoff`, which is unmaintained (RUSTSEC-2025-0012). `backon` is the
//! way out.

use std::time::Duration;

use backoff::{ExponentialBackoffBuilder, backoff::Backoff};
use keelson_model::submission::RetryPolicy;

const JITTER: f64 = 0.25;
/// After this many doublings any delay has reached any maximum.
const DOUBLINGS: i32 = 48;

/// The seconds to wait after the `failures`th failed attempt, and at least `asked`.
pub(crate) fn seconds(policy: RetryPolicy, failures: i32, asked: Option<Duration>) -> f64 {
    let mut delays = ExponentialBackoffBuilder::new()
        .with_initial_interval(Duration::from_secs_f64(
            policy.initial_seconds.min(policy.max_seconds),
        ))
        .with_max_interval(Duration::from_secs_f64(policy.max_seconds))
        .with_multiplier(2.0)
        .with_randomization_factor(JITTER)
        .with_max_elapsed_time(None)
        .build();
    let delay = (0..failures.clamp(1, DOUBLINGS)).filter_map(|_| delays.next_backoff()).last();
    let own = delay.unwrap_or_default().as_secs_f64().min(policy.max_seconds);
    own.max(asked.unwrap_or_default().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    const POLICY: RetryPolicy =
        RetryPolicy { max_attempts: 9, initial_seconds: 2.0, max_seconds: 60.0 };

    #[test]
    fn the_delay_doubles_with_jitter_up_to_the_maximum() {
        for (failures, least, most) in [(1, 1.5, 2.51), (3, 6.0, 10.01), (9_999, 45.0, 60.0)] {
            let delays: Vec<_> = (0..50).map(|_| seconds(POLICY, failures, None)).collect();
            assert!(delays.iter().all(|delay| (least..=most).contains(delay)), "{delays:?}");
            assert!(delays.iter().any(|delay| *delay != delays[0]));
        }
    }

    #[test]
    fn retry_after_outranks_the_policy() {
        assert_eq!(seconds(POLICY, 1, Some(Duration::from_secs(90))), 90.0);
    }
}
