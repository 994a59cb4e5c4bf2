//! What each `Resource` means here.

use keelson_asl::{Family, Pattern, Resource};
use keelson_model::{id::AccountId, name};
use keelson_store::Result;
use serde_json::Value;
use sqlx::PgConnection;

use crate::{
    host::{Host, Named},
    resources,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Integration {
    Echo,
    /// Does nothing but wait for its token.
    Callback,
    Approval,
    Plan,
    Apply,
    Export,
    Http,
    Activity,
    ChildRun,
    /// A function by its own ARN, whose result is the function's.
    Function,
    /// `lambda:invoke`, whose parameters name the function.
    Invoke,
    /// Anything else, if the account has mapped it.
    Mapped,
}

const OWN: [(&str, Integration); 6] = [
    ("keelson:approval", Integration::Approval),
    ("keelson:blueprint:apply", Integration::Apply),
    ("keelson:blueprint:plan", Integration::Plan),
    ("keelson:callback", Integration::Callback),
    ("keelson:echo", Integration::Echo),
    ("keelson:export", Integration::Export),
];

impl Integration {
    pub fn of(resource: &Resource) -> Self {
        let base = resource.base();
        if let Some((_, own)) = OWN.iter().find(|(name, _)| *name == base) {
            return *own;
        }
        match (resource.family(), base.split_once(":states:::").map(|(_, action)| action)) {
            (Family::Activity, _) => Self::Activity,
            (Family::LambdaFunction, _) => Self::Function,
            (_, Some("http:invoke")) => Self::Http,
            (_, Some("lambda:invoke")) => Self::Invoke,
            (_, Some("states:startExecution")) => Self::ChildRun,
            _ => Self::Mapped,
        }
    }
}

/// The queue of the activity in `resource`. Queues have names in lower case.
pub(super) fn activity_queue(resource: &Resource) -> String {
    resource.0.rsplit(':').next().unwrap_or_default().to_ascii_lowercase()
}

pub(super) fn unmapped(arn: &str) -> String {
    let deploy = Named::read(arn).map_or("", |_| "deploy a function of that name, or ");
    format!(
        "nothing here stands for `{}`; {deploy}map it to a URL or a queue with `keelson workflow map`",
        name::excerpt(arn)
    )
}

/// Why a definition in `account` cannot name `resource`.
pub(crate) async fn refusal(
    conn: &mut PgConnection,
    account: AccountId,
    resource: &Resource,
    host: Host,
) -> Result<Option<String>> {
    let (base, pattern) = (resource.base(), resource.pattern());
    Ok(match (Integration::of(resource), pattern) {
        (Integration::Activity, _) => name::check(&activity_queue(resource)).err(),
        (Integration::Mapped, _) if base.starts_with("keelson:") => {
            Some(name::unknown("resource", base, OWN.map(|(name, _)| name)))
        }
        (Integration::Function | Integration::Mapped, _) => {
            let mut is_known = resources::lookup(conn, account, base).await?.is_some();
            if let Some(function) = Named::read(base).filter(|_| !is_known) {
                is_known = host.call(conn, account, function, &Value::Null).await?.is_some();
            }
            (!is_known).then(|| unmapped(base))
        }
        (Integration::Callback, Pattern::Callback)
        | (Integration::ChildRun, _)
        | (Integration::Http | Integration::Invoke, Pattern::Callback) => None,
        (Integration::Callback, _) => Some(format!("write `{base}.waitForTaskToken`")),
        (_, Pattern::RequestResponse) => None,
        _ => Some(format!("`{base}` takes no such suffix; it always waits for its own end")),
    })
}
