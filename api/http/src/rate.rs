//! The request rate of each account: a token bucket that holds one second's worth.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::Instant,
};

use keelson_model::{Code, Problem, id::AccountId};

pub struct Limiter {
    per_second: u32,
    /// The requests that each account has left, and when that was worked out.
    buckets: Mutex<HashMap<Option<AccountId>, (f64, Instant)>>,
}

impl Limiter {
    pub fn new(per_second: u32) -> Self {
        Self { per_second, buckets: Mutex::default() }
    }

    pub fn admit(&self, account: Option<AccountId>, now: Instant) -> keelson_store::Result<()> {
        if self.per_second == 0 {
            return Ok(());
        }
        let rate = f64::from(self.per_second);
        let mut buckets = self.buckets.lock().unwrap_or_else(PoisonError::into_inner);
        let (left, as_of) = buckets.entry(account).or_insert((rate, now));
        *left = rate.min(*left + now.duration_since(*as_of).as_secs_f64() * rate);
        *as_of = now.max(*as_of);
        if *left < 1.0 {
            let message = format!("this account may make {} requests a second", self.per_second);
            return Err(Problem::new(Code::RateLimited, message).into());
        }
        *left -= 1.0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_account_has_its_own_bucket_which_refills() {
        let (limiter, start) = (Limiter::new(4), Instant::now());
        let account = Some(keelson_store::new_id());
        let admitted = |account, millis| {
            let now = start + Duration::from_millis(millis);
            (0..10).filter(|_| limiter.admit(account, now).is_ok()).count()
        };
        assert_eq!(admitted(account, 0), 4);
        assert_eq!(admitted(None, 0), 4);
        assert_eq!(admitted(account, 500), 2);
        assert_eq!(admitted(account, 60_000), 4);
    }
}
