//! A domain's row, and how it becomes what callers see.

use keelson_access::{Change, Request, Write};
use keelson_model::{
    Code, Problem, Timestamp,
    domain::{Domain, DomainStatus, DomainTarget, path},
    id::{AccountId, DeploymentId, DomainId, OperationId, PacketId, QrWorkspaceId, SiteId},
    record::{Blocker, NextAction, Record},
    scope::Right,
};
use keelson_reviews::Progress;
use keelson_store::{JsonText, Reach, Result};
use serde_json::Value;
use sqlx::PgConnection;

use crate::{Hosts, names::txt_name};

/// Selects the [`Row`]s of the accounts in `$1`.
macro_rules! select_domains {
    ($rest:literal) => {
        concat!(
            "SELECT *,
                 (SELECT error_message FROM operations WHERE id = own.verification_id) AS last_miss,
                 EXISTS (SELECT
                         FROM account_services
                         WHERE account_id = own.account_id AND service = 'domains'
                           AND status = 'active') AS is_entitled
             FROM domains AS own
             WHERE ($1::uuid[] IS NULL OR account_id = ANY($1)) AND ",
            $rest
        )
    };
}
pub(crate) use select_domains;

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: DomainId,
    pub name: String,
    pub txt_value: String,
    pub verified_at: Option<Timestamp>,
    verification_id: Option<OperationId>,
    pub watch_id: Option<OperationId>,
    last_miss: Option<String>,
    #[sqlx(flatten)]
    pub target: DomainTarget,
    routed_site_id: Option<SiteId>,
    routed_deployment_id: Option<DeploymentId>,
    routed_qr_workspace_id: Option<QrWorkspaceId>,
    pub proposal: Option<JsonText<Value>>,
    pub review_packet_id: Option<PacketId>,
    is_entitled: bool,
    #[sqlx(flatten)]
    record: Record,
}

/// The refusal of a name that another account has verified. It does not say which.
pub(crate) fn taken(name: &str) -> Problem {
    let problem = Problem::new(Code::AlreadyExists, format!("another account has verified {name}"));
    problem.remedy("Have that account, or an operator, delete its claim.")
}

impl Row {
    pub async fn look_up(
        conn: &mut PgConnection,
        reach: &Reach,
        id: DomainId,
    ) -> Result<Option<Self>> {
        let query = sqlx::query_as(select_domains!("id = $2")).bind(reach.accounts()).bind(id);
        Ok(query.fetch_optional(conn).await?)
    }

    pub async fn find(conn: &mut PgConnection, reach: &Reach, id: DomainId) -> Result<Self> {
        Ok(Self::look_up(conn, reach, id).await?.ok_or_else(|| Problem::not_found(id))?)
    }

    pub async fn authorized(
        conn: &mut PgConnection,
        request: &Request,
        (id, right): (DomainId, Right),
    ) -> Result<Self> {
        let row = Self::find(conn, &request.reach(), id).await?;
        request.caller.require_in(row.account(), right, &row.name)?;
        Ok(row)
    }

    /// Takes the turn on a domain that the caller may change.
    pub async fn take(write: &mut Write<'_>, id: DomainId) -> Result<Self> {
        let seen =
            Self::authorized(&mut write.tx, write.request, (id, Right::DomainsWrite)).await?;
        keelson_reviews::turn(&mut write.tx, id).await?;
        let row = Self::find(&mut write.tx, &seen.account().into(), id).await?;
        write.honour_if_match(row.record.revision)?;
        Ok(row)
    }

    pub fn account(&self) -> AccountId {
        self.record.account_id
    }

    pub fn routed_to(&self) -> DomainTarget {
        DomainTarget {
            site_id: self.routed_site_id,
            deployment_id: self.routed_deployment_id,
            qr_workspace_id: self.routed_qr_workspace_id,
        }
    }

    /// How far a held change of target has come.
    pub async fn progress(&self, conn: &mut PgConnection) -> Result<Option<Progress>> {
        let Some(packet) = self.review_packet_id else { return Ok(None) };
        let query = sqlx::query_as("SELECT * FROM review_progress WHERE review_packet_id = $1");
        Ok(query.bind(packet).fetch_optional(conn).await?)
    }

    fn own_blockers(&self) -> Vec<Blocker> {
        let mut blockers = Vec::new();
        if !self.is_entitled {
            let message = "the subscription to `domains` is not active";
            blockers.push(Blocker::new("not_entitled", message));
        }
        if self.verified_at.is_none() {
            let advice =
                format!("add the TXT record, then run `keelson domains verify {}`", self.name);
            let blocker = Blocker::new("unverified", self.last_miss.clone().unwrap_or(advice));
            blockers.push(Blocker { operation_id: self.verification_id, ..blocker });
        }
        blockers
    }

    pub async fn shown(self, conn: &mut PgConnection, hosts: &Hosts) -> Result<Domain> {
        let (path, routed_to) = (path(self.id), self.routed_to());
        let (mut blockers, mut actions) = (self.own_blockers(), Vec::new());
        let status = match self.verified_at {
            None => DomainStatus::Unverified,
            Some(_) if routed_to == DomainTarget::default() || !self.is_entitled => {
                DomainStatus::Verified
            }
            Some(_) => DomainStatus::Active,
        };
        if status == DomainStatus::Unverified {
            actions.push(NextAction::post("verify", format!("{path}/verification")));
        }
        if let Some(review) = self.progress(conn).await?.map(|progress| progress.reviewed(None)) {
            if review.blockers.is_empty() {
                let message = format!("the change of target is {}", review.status);
                blockers.push(Blocker::new("target_not_in_force", message));
            }
            blockers.extend(review.blockers);
            actions.extend(review.next_allowed_actions);
        }
        actions.push(NextAction::new("update", "PUT", path.clone()));
        actions.push(NextAction::new("delete", "DELETE", path.clone()));
        Ok(Domain {
            id: self.id,
            status,
            url: hosts.origins.url_of_host(&self.name),
            txt_name: txt_name(&self.name),
            name: self.name,
            txt_value: self.txt_value,
            verify: self.watch_id.is_some(),
            verified_at: self.verified_at,
            verification_operation_id: self.verification_id,
            target: self.target,
            routed_to,
            review_packet_id: self.review_packet_id,
            blockers,
            next_allowed_actions: actions,
            record: self.record.at(path),
        })
    }

    /// The reply to a command that has changed it.
    pub async fn changed(self, write: &mut Write<'_>, hosts: &Hosts) -> Result<Change<Domain>> {
        let now = Self::find(&mut write.tx, &self.account().into(), self.id).await?;
        let shown = now.shown(&mut write.tx, hosts).await?;
        Ok(Change::new(self.account(), self.id, shown).noting(self.name))
    }
}
