//! The accounts that a query may see.

use keelson_model::id::AccountId;

/// The accounts whose rows a finder may return. Every finder by ID takes one, so a row outside it
/// is simply not found.
#[derive(Clone, Debug)]
pub enum Reach {
    /// Every account: an operator.
    All,
    /// These accounts.
    Only(Vec<AccountId>),
}

impl Reach {
    /// The value to bind for `($n::uuid[] IS NULL OR account_id = ANY($n))`.
    pub fn accounts(&self) -> Option<&[AccountId]> {
        match self {
            Self::All => None,
            Self::Only(accounts) => Some(accounts),
        }
    }

    /// Whether `account` is within reach.
    pub fn includes(&self, account: AccountId) -> bool {
        self.accounts().is_none_or(|accounts| accounts.contains(&account))
    }
}

impl From<AccountId> for Reach {
    fn from(account: AccountId) -> Self {
        Self::Only(vec![account])
    }
}
