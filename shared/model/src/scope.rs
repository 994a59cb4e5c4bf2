//! Scopes, which tokens hold, and the permissions that they grant.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::name;

macro_rules! rights {
    ($($variant:ident = $word:literal, $doc:literal $(, includes $lesser:ident)?;)+) => {
        /// An `area:verb` pair.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Right {
            $(#[doc = $doc] $variant,)+
        }

        impl Right {
            /// Every right.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The right as a scope spells it.
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }

            fn includes(self, other: Self) -> bool {
                self == other || match self {
                    $(Self::$variant => false $(|| other == Self::$lesser)?,)+
                }
            }
        }
    };
}

rights! {
    AccountsRead = "accounts:read", "Read accounts, by name.";
    AccountsWrite = "accounts:write", "Change them.", includes AccountsRead;
    AuditRead = "audit:read", "Read the audit log.";
    BillingRead = "billing:read", "Read usage and billing export requests, by service.";
    BillingWrite = "billing:write", "Prepare those requests.", includes BillingRead;
    BlueprintsRead = "blueprints:read", "Read blueprints, plans and state, by `namespace/name`.";
    BlueprintsWrite = "blueprints:write", "Change, plan and apply them.", includes BlueprintsRead;
    BucketsRead = "buckets:read", "Read hosted buckets, by name.";
    BucketsUse = "buckets:use", "Get presigned URLs for their objects.", includes BucketsRead;
    BucketsWrite = "buckets:write", "Make, change and delete them.", includes BucketsRead;
    ConnectionsRead = "connections:read", "Read connections, by name.";
    ConnectionsUse = "connections:use", "Manage resources through them.", includes ConnectionsRead;
    ConnectionsWrite = "connections:write", "Change them.", includes ConnectionsRead;
    DomainsRead = "domains:read", "Read domains, by name.";
    DomainsWrite = "domains:write", "Claim, verify and route them.", includes DomainsRead;
    ExportsRead = "exports:read", "Read and download exports, by dataset.";
    ExportsWrite = "exports:write", "Make and delete them.", includes ExportsRead;
    CredentialsReveal = "credentials:reveal", "Reveal what a subscription provisioned, by service.";
    FunctionsRead = "functions:read", "Read functions and their logs, by name.";
    FunctionsInvoke = "functions:invoke", "Invoke them.", includes FunctionsRead;
    FunctionsWrite = "functions:write", "Deploy, roll back and delete them.", includes FunctionsRead;
    MembersRead = "members:read", "Read memberships and invites, by role.";
    MembersWrite = "members:write", "Change them.", includes MembersRead;
    OperationsRead = "operations:read", "Read operations, by kind.";
    OperationsWrite = "operations:write", "Submit and steer them.", includes OperationsRead;
    OutputsReveal = "outputs:reveal", "Reveal sensitive outputs, by `namespace/name`.";
    QrRead = "qr:read", "Read QR workspaces and what they hold, by name.";
    QrWrite = "qr:write", "Change them.", includes QrRead;
    QueuesRead = "queues:read", "Read queues, by name.";
    QueuesWrite = "queues:write", "Limit, pause and resume them.", includes QueuesRead;
    ResourcesRead = "resources:read", "Read resources, by kind.";
    ResourcesWrite = "resources:write", "Change them.", includes ResourcesRead;
    ReviewsRead = "reviews:read", "Read review packets and approvals, by type.";
    ReviewsDecide = "reviews:decide", "Approve and reject them.", includes ReviewsRead;
    ReviewsExecute = "reviews:execute", "Execute approved ones.", includes ReviewsRead;
    SchedulesRead = "schedules:read", "Read schedules and their firings, by name.";
    SchedulesWrite = "schedules:write", "Change, pause and run them.", includes SchedulesRead;
    SecretsRead = "secrets:read", "Read secrets' names and IDs, by ID or name.";
    SecretsUse = "secrets:use", "Send their values somewhere.", includes SecretsRead;
    SecretsWrite = "secrets:write", "Store, rotate and delete them.", includes SecretsRead;
    ServicesRead = "services:read", "Read subscriptions and their runs, by service.";
    ServicesWrite = "services:write", "Draft, rehearse and repair them.", includes ServicesRead;
    SitesRead = "sites:read", "Read sites and their deployments, by name.";
    SitesWrite = "sites:write", "Upload, promote and roll back.", includes SitesRead;
    SupportRead = "support:read", "Read support cases, by service.";
    SupportWrite = "support:write", "Prepare and close them.", includes SupportRead;
    TasksWork = "tasks:work", "Claim and finish tasks, by queue.";
    WebhooksRead = "webhooks:read", "Read webhook endpoints and deliveries, by the URL's host.";
    WebhooksWrite = "webhooks:write", "Change, test and replay them.", includes WebhooksRead;
    TokensRead = "tokens:read", "Read service tokens, by name.";
    TokensWrite = "tokens:write", "Request, collect, rotate and revoke them.", includes TokensRead;
    WorkersRead = "workers:read", "List workers, as an operator.";
    WorkersWrite = "workers:write", "Drain them.", includes WorkersRead;
    WorkflowsRead = "workflows:read", "Read workflows and their runs, by name.";
    WorkflowsWrite = "workflows:write", "Store, run and steer them.", includes WorkflowsRead;
}

impl Right {
    /// Whether its glob matches a catalog service's name.
    pub fn names_a_service(self) -> bool {
        let area = self.as_str().split(':').next();
        matches!(area, Some("billing" | "credentials" | "services" | "support"))
    }

    /// The one catalog service that it is about, if it is about one.
    pub fn service(self) -> Option<&'static str> {
        match self.as_str().split(':').next()? {
            "buckets" => Some("storage"),
            area @ ("domains" | "functions" | "qr" | "sites") => Some(area),
            _ => None,
        }
    }
}

/// What a token may do: `*`, or `area:verb` with an optional `:glob`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Scope {
    /// Every right on everything.
    All,
    /// One right, on what the glob matches. `*` in a glob stands for any run of characters.
    One(Right, String),
}

impl Scope {
    /// The glob of the things on which this scope grants `right`.
    pub fn glob_for(&self, right: Right) -> Option<&str> {
        match self {
            Self::All => Some("*"),
            Self::One(held, glob) => held.includes(right).then_some(glob),
        }
    }

    /// Whether this scope grants `right` on the thing called `object`.
    pub fn grants(&self, right: Right, object: &str) -> bool {
        self.glob_for(right).is_some_and(|glob| glob_matches(glob, object))
    }

    /// Whether this scope grants all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        match other {
            Self::All => *self == Self::All,
            // Only a `*` in this glob can match one in the other, so it holds for any expansion.
            Self::One(right, glob) => self.grants(*right, glob),
        }
    }
}

/// The scopes that both `held` and `ceiling` grant. Globs that merely overlap grant nothing.
pub fn within(held: &[Scope], ceiling: &[Scope]) -> Vec<Scope> {
    let inside = |scopes: &[Scope], outer: &[Scope]| -> Vec<Scope> {
        let covered = |scope: &&Scope| outer.iter().any(|wider| wider.covers(scope));
        scopes.iter().filter(covered).cloned().collect()
    };
    // A write that the ceiling lowers to a read keeps its glob.
    let lowered = Right::ALL.iter().flat_map(|right| {
        held.iter().filter_map(|scope| Some(Scope::One(*right, scope.glob_for(*right)?.into())))
    });
    let mut both: Vec<Scope> = Vec::new();
    for scope in inside(&Vec::from_iter(lowered), ceiling).into_iter().chain(inside(ceiling, held))
    {
        if !both.iter().any(|kept| kept.covers(&scope)) {
            both.retain(|kept| !scope.covers(kept));
            both.push(scope);
        }
    }
    both
}

/// Whether `glob`, in which `*` stands for any run of characters, matches all of `text`.
pub fn glob_matches(glob: &str, text: &str) -> bool {
    let Some((head, rest)) = glob.split_once('*') else { return glob == text };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(head).and_then(|text| text.strip_suffix(tail));
    between.is_some_and(|between| {
        let mut parts = middle.split('*');
        parts.try_fold(between, |left, part| Some(left.split_once(part)?.1)).is_some()
    })
}

impl FromStr for Scope {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "*" {
            return Ok(Self::All);
        }
        let (word, glob) = match text.match_indices(':').nth(1) {
            Some((colon, _)) => (&text[..colon], &text[colon + 1..]),
            None => (text, "*"),
        };
        let Some(right) = Right::ALL.iter().find(|right| right.as_str() == word) else {
            return Err(name::unknown("scope", word, Right::ALL.iter().map(|r| r.as_str())));
        };
        let allowed = |c: char| c.is_ascii_alphanumeric() || "*-_./".contains(c);
        if glob.is_empty() || glob.len() > 200 || !glob.chars().all(allowed) {
            return Err(format!(
                "the glob in `{}` must be 1 to 200 letters, digits and * - _ . /",
                name::excerpt(text)
            ));
        }
        Ok(Self::One(*right, glob.into()))
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("*"),
            Self::One(right, glob) if glob == "*" => f.write_str(right.as_str()),
            Self::One(right, glob) => write!(f, "{}:{glob}", right.as_str()),
        }
    }
}

impl TryFrom<String> for Scope {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Scope> for String {
    fn from(scope: Scope) -> Self {
        scope.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grants(scope: &str, right: Right, object: &str) -> bool {
        scope.parse::<Scope>().unwrap().grants(right, object)
    }

    #[test]
    fn write_includes_read_but_not_use() {
        assert!(grants("secrets:write", Right::SecretsRead, "a"));
        assert!(!grants("secrets:write", Right::SecretsUse, "a"));
        assert!(!grants("blueprints:read", Right::BlueprintsWrite, "a/b"));
        assert!(grants("*", Right::OutputsReveal, "a/b"));
    }

    #[test]
    fn globs_match_whole_names() {
        for (glob, text, expected) in [
            ("postgres.*", "postgres.role", true),
            ("postgres.*", "http.resource", false),
            ("local", "local2", false),
            ("*/pr-*-db", "previews/pr-7-db", true),
            ("*/pr-*-db", "previews/pr-db", false),
            ("ab*ba", "aba", false),
        ] {
            assert_eq!(glob_matches(glob, text), expected, "{glob} on {text}");
        }
    }

    #[test]
    fn what_lies_within_a_ceiling_is_granted_by_both_sides() {
        let scopes = |text: &str| Vec::from_iter(text.split(' ').map(|one| one.parse().unwrap()));
        for (held, ceiling, both) in [
            ("*", "queues:read services:write:qr", "queues:read services:write:qr"),
            ("blueprints:write:a/*", "blueprints:read", "blueprints:read:a/*"),
            ("services:write", "services:read:qr queues:write", "services:read:qr"),
            ("secrets:use:a* audit:read", "secrets:use:*b audit:read", "audit:read"),
        ] {
            assert_eq!(within(&scopes(held), &scopes(ceiling)), scopes(both), "{held}");
        }
        assert!(!scopes("queues:write:a*")[0].covers(&scopes("queues:write:*")[0]));
        assert!(!scopes("queues:write")[0].covers(&Scope::All));
    }

    #[test]
    fn an_unknown_scope_names_the_nearest() {
        let message = "blueprint:write".parse::<Scope>().unwrap_err();
        assert_eq!(message, "unknown scope `blueprint:write`; did you mean `blueprints:write`?");
        assert!("blueprints:write:".parse::<Scope>().is_err());
    }
}
