//! Work that waits on the outside, shared out so that one account cannot take every place.

use std::collections::HashMap;

use keelson_model::id::AccountId;
use tokio::task::{self, JoinSet};

/// What a claim may take now.
pub(crate) struct Room {
    pub most: usize,
    /// The accounts that have their share already.
    pub busy: Vec<AccountId>,
}

impl Room {
    /// Whether a claim that took `taken` may have left some behind.
    pub fn is_filled_by(&self, taken: usize) -> bool {
        taken > 0 && taken == self.most
    }
}

pub(crate) struct Errands<T> {
    places: usize,
    running: JoinSet<T>,
    accounts: HashMap<task::Id, AccountId>,
}

impl<T: Send + 'static> Errands<T> {
    pub fn new(places: usize) -> Self {
        Self { places, running: JoinSet::new(), accounts: HashMap::new() }
    }

    /// An account is given nothing more from a third of the places on, so it never has half.
    pub fn room(&self) -> Room {
        let mut counts = HashMap::<_, usize>::new();
        self.accounts.values().for_each(|account| *counts.entry(*account).or_default() += 1);
        counts.retain(|_, count| *count >= self.places / 3);
        let most = (self.places / 6).min(self.places - self.running.len());
        Room { most, busy: counts.into_keys().collect() }
    }

    pub fn start(&mut self, account: AccountId, errand: impl Future<Output = T> + Send + 'static) {
        self.accounts.insert(self.running.spawn(errand).id(), account);
    }

    /// Frees the places of those that have ended, and returns what they came to.
    pub fn collect(&mut self) -> Vec<T> {
        let mut results = Vec::new();
        while let Some(ended) = self.running.try_join_next_with_id() {
            self.accounts.remove(&ended.as_ref().map_or_else(|error| error.id(), |(id, _)| *id));
            results.extend(ended.map(|(_, result)| result));
        }
        results
    }

    /// Waits for all of them, and adds each result to `results` as it comes.
    pub async fn finish(mut self, results: &mut Vec<T>) {
        while let Some(ended) = self.running.join_next().await {
            results.extend(ended);
        }
    }
}

#[cfg(test)]
mod tests {
    use keelson_store::new_id;

    use super::*;

    #[tokio::test]
    async fn an_account_whose_work_hangs_leaves_over_half_of_the_places_to_others() {
        let (mut errands, greedy) = (Errands::<()>::new(24), new_id());
        errands.start(greedy, async {});
        while !errands.room().busy.contains(&greedy) {
            (0..errands.room().most).for_each(|_| errands.start(greedy, std::future::pending()));
        }
        assert_eq!((errands.running.len(), errands.room().most), (9, 4));
        tokio::task::yield_now().await;
        assert_eq!((errands.collect().len(), errands.accounts.len()), (1, 8));
    }
}
