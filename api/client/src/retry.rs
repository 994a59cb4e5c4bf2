//! When to try again.

use std::time::{Duration, Instant, SystemTime};

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The pauses of one run of failures.
pub(crate) struct Retries {
    first_failure: Option<Instant>,
    patience: Duration,
    pause: Duration,
}

impl Retries {
    pub fn within(patience: Duration) -> Self {
        Self { first_failure: None, patience, pause: FIRST_PAUSE }
    }

    /// How long to pause after a failure, or `None` if that would outlast our patience.
    pub fn next_pause(&mut self, asked: Option<Duration>) -> Option<Duration> {
        let pause = self.pause.max(asked.unwrap_or_default());
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
        let spent = self.first_failure.get_or_insert_with(Instant::now).elapsed();
        (spent.saturating_add(pause) <= self.patience).then_some(pause)
    }
}

/// Reads a `Retry-After` header: seconds, or a date.
pub(crate) fn retry_after(header: &str) -> Option<Duration> {
    match header.parse() {
        Ok(seconds) => Some(Duration::from_secs(seconds)),
        Err(_) => httpdate::parse_http_date(header).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_a_limit_and_obey_the_server() {
        let mut retries = Retries::within(Duration::from_secs(3600));
        let mut next = |header| retries.next_pause(retry_after(header)).map(|p| p.as_millis());
        assert_eq!([next(""), next("soon"), next("7")], [Some(50), Some(100), Some(7000)]);
        assert_eq!([next("0"), next(""), next(""), next("")], [400, 800, 1600, 2000].map(Some));
        assert_eq!(next("18446744073709551615"), None);
        assert_eq!(next("Fri, 31 Dec 9999 23:59:59 GMT"), None);
    }
}
