//! Accounts and tokens.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    id::{AccountId, TokenId},
    scope::Scope,
};

/// The account that `keelson dev` makes, and the home of operator tokens.
pub const DEFAULT_ACCOUNT: &str = "default";

/// A tenant. Every other row belongs to one.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(feature = "sql", derive(sqlx::FromRow))]
pub struct Account {
    /// Its ID.
    pub id: AccountId,
    /// Its unique name.
    pub name: String,
}

/// A token to be made.
#[derive(Clone, Debug, Default)]
pub struct NewToken {
    /// A label that audit events and lock errors show.
    pub name: Option<String>,
    /// The names or IDs of its accounts. The first is its home.
    pub accounts: Vec<String>,
    /// Whether it reaches every account. An operator token lists none.
    pub operator: bool,
    /// What it may do.
    pub scopes: Vec<Scope>,
}

/// A token that was just made. Only now is its secret known.
#[derive(Clone, Serialize, Deserialize)]
pub struct IssuedToken {
    /// Its ID.
    pub id: TokenId,
    /// The bearer secret.
    pub token: String,
}
