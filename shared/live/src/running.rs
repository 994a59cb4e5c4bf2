//! A live blueprint's name, and its row.

use keelson_access::{Request, Vault, Write};
use keelson_model::{
    Code, Fault, Problem,
    id::{AccountId, BlueprintId, OperationId, RevisionId, StagedId, TokenId},
    live::{self, Source},
    name,
    record::Record,
    scope::Right,
};
use keelson_planner::kind::Fields;
use keelson_store::{Error, Result, Turn, Tx};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{VARIABLES, rollout::Action};

/// Where a live blueprint runs, or might.
#[derive(Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct Place {
    #[sqlx(rename = "account_id")]
    pub(crate) account: AccountId,
    pub(crate) namespace: String,
    pub(crate) name: String,
}

impl Place {
    /// The place of this name in the request's account. Refuses a name outside the rules.
    pub fn new(request: &Request, namespace: &str, name: &str) -> Result<Self> {
        let faults: Vec<_> = [("/namespace", namespace), ("/name", name)]
            .into_iter()
            .filter_map(|(pointer, text)| Some(Fault::new(pointer, name::check(text).err()?)))
            .collect();
        if !faults.is_empty() {
            return Err(Problem::invalid(faults).into());
        }
        Ok(Self { account: request.account()?, namespace: namespace.into(), name: name.into() })
    }

    /// `namespace/name`, which scopes match and messages show.
    pub(crate) fn label(&self) -> String {
        format!("{}/{}", self.namespace, self.name)
    }

    pub(crate) fn path(&self) -> String {
        live::path(&self.namespace, &self.name)
    }

    pub(crate) fn not_live(&self) -> Error {
        let problem = Problem::new(Code::NotFound, format!("{} is not live", self.label()));
        problem.remedy("`keelson inventory` lists the blueprints that are.").into()
    }

    /// Waits for others to finish changing what runs here, and keeps them out until `tx` ends.
    pub(crate) async fn take_turn(&self, tx: &mut Tx) -> Result<Option<Running>> {
        let digest = Sha256::digest(format!("{} {}", self.account, self.label()));
        let key = Uuid::from_bytes(std::array::from_fn(|index| digest[index]));
        tx.take_turn(Turn::Live, &[key]).await?;
        Running::find(tx, self).await
    }

    /// As [`take_turn`](Self::take_turn), for a caller who must be allowed to.
    pub(crate) async fn take(&self, write: &mut Write<'_>) -> Result<Option<Running>> {
        write.caller.require_in(self.account, Right::BlueprintsWrite, &self.label())?;
        self.take_turn(&mut write.tx).await
    }
}

/// Selects the [`Running`]s that a condition holds for.
macro_rules! select_running {
    ($rest:literal) => {
        concat!(
            "SELECT live.*, live.id AS blueprint_id, namespace, blueprints.name, owner, live_revision_id,
                 rollouts.operation_id, rollouts.action,
                 coalesce(NOT done AND operations.id IS NOT NULL AND finished_at IS NULL, false)
                     AS is_rolling_out,
                 CASE WHEN NOT done THEN error_code END AS error_code, error_message
             FROM blueprints
             JOIN live_blueprints AS live ON live.id = blueprints.id
             LEFT JOIN rollouts ON rollouts.blueprint_id = blueprints.id
             LEFT JOIN operations ON operations.id = rollouts.operation_id
             WHERE ",
            $rest
        )
    };
}
pub(crate) use select_running;

#[derive(sqlx::FromRow)]
pub(crate) struct Running {
    pub blueprint_id: BlueprintId,
    #[sqlx(flatten)]
    pub place: Place,
    pub owner: Option<String>,
    pub actor_id: TokenId,
    pub source: Source,
    pub chosen: bool,
    pub staged_id: Option<StagedId>,
    pub staged_revision: Option<i64>,
    pub started: bool,
    pub was_ordinary: bool,
    pub enabled: bool,
    pub repair_drift: bool,
    pub live_revision_id: RevisionId,
    sealed_variables: Vec<u8>,
    /// Its last rollout.
    pub operation_id: Option<OperationId>,
    pub action: Option<Action>,
    pub is_rolling_out: bool,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    #[sqlx(flatten)]
    pub record: Record,
}

impl Running {
    pub async fn find(conn: &mut PgConnection, place: &Place) -> Result<Option<Self>> {
        let found = sqlx::query_as(select_running!(
            "(blueprints.account_id, namespace, blueprints.name) = ($1, $2, $3)"
        ));
        let found = found.bind(place.account).bind(&place.namespace).bind(&place.name);
        Ok(found.fetch_optional(conn).await?)
    }

    pub fn variables(&self, vault: &Vault) -> Result<Fields> {
        vault.unseal(VARIABLES, self.place.account, &self.sealed_variables)
    }

    /// Its variables, for a definition that `actor` has staged. They may be secret, so they go
    /// into no definition of another token's.
    pub fn variables_for(&self, vault: &Vault, actor: TokenId) -> Result<Fields> {
        let variables = self.variables(vault)?;
        if variables.is_empty() || actor == self.actor_id {
            return Ok(variables);
        }
        let message = "another token gave it variables; give them again with `keelson live start \
                       --replace`";
        Err(Problem::new(Code::Forbidden, message).into())
    }

    /// The operation that is applying a caller's or a list's order now.
    pub fn applying(&self) -> Option<OperationId> {
        self.operation_id.filter(|_| self.is_rolling_out && self.action == Some(Action::Apply))
    }

    pub async fn raise_revision(&self, tx: &mut Tx) -> Result<()> {
        let raise = sqlx::query(
            "UPDATE live_blueprints SET revision = revision + 1, updated_at = now() WHERE id = $1",
        );
        raise.bind(self.blueprint_id).execute(&mut **tx).await?;
        Ok(())
    }
}
