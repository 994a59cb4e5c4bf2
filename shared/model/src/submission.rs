//! What a caller sends to start or steer operations.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Timestamp, words};

/// One operation, or a graph of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// `echo`, `sleep`, `http`, `task`, `approval`, `group` or `function`.
    pub kind: String,
    /// Its name, unique among its siblings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(min_length = 1, max_length = 255)]
    pub name: Option<String>,
    /// What the kind takes.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub input: Value,
    /// Labels to filter by.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// Names of locks to hold from start to end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(max_items = 32)]
    pub locks: Vec<String>,
    /// Names of the siblings that must succeed first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<String>,
    /// The queue to run on: its parent's, or `default`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    /// Higher runs sooner within the account and queue: its parent's, or 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = -1000, maximum = 1000)]
    pub priority: Option<i32>,
    /// The earliest time to start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_at: Option<Timestamp>,
    /// How a retryable error is retried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry: Option<RetryPolicy>,
    /// The longest that one attempt, or a whole group, may take.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(exclusive_minimum = 0, maximum = 31622400)]
    pub timeout_seconds: Option<f64>,
    /// A group's children.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(no_recursion)]
    pub children: Vec<Submission>,
}

/// How often, and how soon, a retryable error is retried.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RetryPolicy {
    /// Attempts in all, the first included.
    #[schema(minimum = 1, maximum = 10000)]
    pub max_attempts: i32,
    /// The delay after the first attempt. It doubles each time, with jitter.
    #[schema(minimum = 0, maximum = 86400)]
    pub initial_seconds: f64,
    /// The longest delay.
    #[schema(minimum = 0, maximum = 86400)]
    pub max_seconds: f64,
}

impl Default for RetryPolicy {
    fn default() -> Self {
        Self { max_attempts: 5, initial_seconds: 1.0, max_seconds: 60.0 }
    }
}

words! {
    /// What a person found out about an operation that needs attention.
    RecoveryAction {
        /// The outside resource exists; take it over.
        Adopt = "adopt",
        /// Nothing was made; run the operation again.
        ConfirmAbsent = "confirm_absent",
        /// End the operation as failed, and record a possible orphan.
        Abandon = "abandon",
    }
}

/// Resolves an operation that needs attention.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    /// What to do.
    pub action: RecoveryAction,
    /// For `adopt`: the outside system's ID for the resource.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(min_length = 1, max_length = 1024)]
    pub external_id: Option<String>,
}

/// A person's answer to an `approval`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// Why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 2000)]
    pub comment: Option<String>,
}
