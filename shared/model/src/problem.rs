//! Errors as callers get them: `application/problem+json` (RFC 9457).

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::{
    id::{AccountId, Id, RequestId},
    limits,
};

macro_rules! codes {
    ($($variant:ident = $word:literal, $status:literal, $title:literal, $remedy:literal;)+) => {
        /// Why a request was refused. `docs/errors.md` has an entry for each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $(#[doc = $title] $variant,)+
        }

        impl Code {
            /// Every code.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The `code` field.
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }

            /// The HTTP status.
            pub const fn status(self) -> u16 {
                match self { $(Self::$variant => $status,)+ }
            }

            const fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)+ }
            }

            const fn remediation(self) -> &'static str {
                match self { $(Self::$variant => $remedy,)+ }
            }
        }
    };
}

codes! {
    MalformedRequest = "malformed_request", 400, "The request cannot be read",
        "Send one JSON object, encoded as UTF-8.";
    Unauthenticated = "unauthenticated", 401, "No valid token",
        "Send `Authorization: Bearer TOKEN`. `keelson admin create-token` makes a token.";
    Forbidden = "forbidden", 403, "The token may not do this",
        "Use a token that has the scope named in the message.";
    NotFound = "not_found", 404, "Not found",
        "Check the ID, and that the token belongs to the resource's account.";
    MethodNotAllowed = "method_not_allowed", 405, "The route does not take this method",
        "See /v1/openapi.json for the methods of each route.";
    AlreadyExists = "already_exists", 409, "The name is taken",
        "Choose another name, or change the existing resource.";
    InUse = "in_use", 409, "The resource is in use",
        "Remove what uses it, then try again.";
    InvalidState = "invalid_state", 409, "The status does not allow this",
        "Read the resource and take one of its `next_allowed_actions`.";
    BlueprintLocked = "blueprint_locked", 409, "Another apply holds the blueprint",
        "Wait for that operation to end, or cancel it; then plan again.";
    BlueprintNotEmpty = "blueprint_not_empty", 409, "The blueprint still manages something",
        "Destroy or detach its resources, and resolve its operations, first.";
    PlanBlocked = "plan_blocked", 409, "The plan cannot be applied",
        "Resolve the plan's blockers and plan again.";
    ClaimConflict = "claim_conflict", 409, "Another blueprint owns the resource",
        "Detach the resource from its owner, or give yours another name.";
    LeaseLost = "lease_lost", 409, "The lease on the task has ended",
        "Stop working on the task: it has ended, or another worker may have it.";
    QuotaExceeded = "quota_exceeded", 409, "The plan's limit is reached",
        "Remove some, or activate a larger plan.";
    NotEntitled = "not_entitled", 409, "The account's services do not include this",
        "Subscribe with `keelson services request`, and have its activation reviewed and executed.";
    ReviewRequired = "review_required", 409, "The account requires review of this",
        "Submit the work afresh, which prepares a review packet.";
    ReviewPacketAlreadyDecided = "review_packet_already_decided", 409, "The packet has its decision",
        "Read the packet's `operator_evidence`. To ask again, prepare the work again.";
    DecisionRequirementsStale = "decision_requirements_stale", 409, "The fingerprint does not match",
        "Read the decision requirements again with the deciding token, review them, and send their fingerprint.";
    ReviewNotReady = "review_not_ready", 409, "The packet's resource cannot go ahead",
        "Resolve its blockers, or reject the packet.";
    ApprovalVoid = "approval_void", 409, "What was approved has changed",
        "Have the work reviewed again.";
    PreconditionFailed = "precondition_failed", 412, "The resource has changed",
        "Read the resource again and send its current ETag in `If-Match`.";
    PlanStale = "plan_stale", 412, "The plan is out of date",
        "Make a new plan and apply that.";
    PayloadTooLarge = "payload_too_large", 413, "The request is too large",
        "Split the work over several requests, or pass large data by reference.";
    ValidationFailed = "validation_failed", 422, "The request is not valid",
        "Correct each fault in `errors` and send the request again.";
    IdempotencyKeyReused = "idempotency_key_reused", 422, "The key belongs to another request",
        "Use a new `Idempotency-Key` for each distinct request.";
    PreconditionRequired = "precondition_required", 428, "A required header is missing",
        "Read the resource and send its ETag in `If-Match`.";
    RateLimited = "rate_limited", 429, "Too many requests",
        "Wait for the seconds in `Retry-After`, then try again.";
    QueueFull = "queue_full", 429, "Too much work is queued",
        "Wait for the seconds in `Retry-After`, then try again; or add workers.";
    Internal = "internal", 500, "Keelson failed",
        "Look for the request ID in the server's log, and report it.";
    StoreUnavailable = "store_unavailable", 503, "The object store gave no keys to sign with",
        "Try again. If it lasts, an operator should check the workers and the store's connection.";
    Unavailable = "unavailable", 503, "The database is unavailable",
        "Wait for the seconds in `Retry-After`, then repeat the request with the same `Idempotency-Key`.";
}

/// One thing wrong with a request or a document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Fault {
    /// Where, as a JSON pointer into the request body.
    pub pointer: String,
    /// What is wrong, and how to put it right.
    pub message: String,
    /// The line in the document, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The column in that line, in characters from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

impl Fault {
    /// A fault with no position.
    pub fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), message: message.into(), line: None, column: None }
    }

    /// This fault at a position in a document.
    pub fn at(self, line: u32, column: u32) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    /// This fault as seen from a document that holds the faulty one at `pointer`.
    pub fn under(mut self, pointer: &str) -> Self {
        self.pointer.insert_str(0, pointer);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            _ if !self.pointer.is_empty() => write!(f, "{}: ", self.pointer)?,
            _ => {}
        }
        f.write_str(&self.message)
    }
}

/// The body of every error reply.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// A URI for the code.
    #[serde(rename = "type")]
    pub type_uri: String,
    /// What the code means.
    pub title: String,
    /// The HTTP status.
    pub status: u16,
    /// A stable word for programs to match.
    pub code: String,
    /// What happened this time.
    pub message: String,
    /// The request's ID, which is also in the server's log.
    pub request_id: Option<RequestId>,
    /// What to do next.
    pub remediation: String,
    /// The faults found, for `validation_failed` and `malformed_request`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Fault>,
    /// Facts for programs, such as the operation that holds a lock.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    #[schema(value_type = Object)]
    pub details: Map<String, Value>,
    /// The account in whose audit log a refusal belongs. It is not sent.
    #[serde(skip)]
    pub account: Option<AccountId>,
}

impl Problem {
    /// A problem with its code's usual remediation.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            type_uri: format!("urn:keelson:problem:{}", code.as_str()),
            title: code.title().into(),
            status: code.status(),
            code: code.as_str().into(),
            message: message.into(),
            request_id: None,
            remediation: code.remediation().into(),
            errors: Vec::new(),
            details: Map::new(),
            account: None,
        }
    }

    /// The answer for a missing resource, and equally for another account's.
    pub fn not_found<I: Id>(id: I) -> Self {
        Self::new(Code::NotFound, format!("there is no {} {id}", I::NOUN))
    }

    /// A validation failure that lists `faults`.
    pub fn invalid(mut faults: Vec<Fault>) -> Self {
        let message = match faults.as_slice() {
            [] => "the request is not valid".into(),
            [only] => only.to_string(),
            [first, rest @ ..] => format!("{first} (and {} more)", rest.len()),
        };
        faults.truncate(limits::FAULTS);
        Self { errors: faults, ..Self::new(Code::ValidationFailed, message) }
    }

    /// A validation failure with one fault.
    pub fn fault(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self::invalid(vec![Fault::new(pointer, message)])
    }

    /// This problem with more exact advice.
    pub fn remedy(self, remediation: impl Into<String>) -> Self {
        Self { remediation: remediation.into(), ..self }
    }

    /// This problem with one more fact in `details`.
    pub fn detail(mut self, key: &str, value: impl Serialize) -> Self {
        self.details.insert(key.into(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Whether this problem has `code`.
    pub fn is(&self, code: Code) -> bool {
        self.code == code.as_str()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
