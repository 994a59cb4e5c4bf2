//! Stores, revises and deletes blueprints, and reveals their outputs.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write};
use keelson_model::{
    Code, Fault, Problem,
    blueprint::{Blueprint, NewBlueprint, NewRevision, Revealed, Revision},
    id::{AccountId, BlueprintId, RevisionId},
    name::{self, DEFAULT_NAMESPACE},
    scope::Right,
};
use keelson_store::{Error, Result, new_id};
use serde_json::Value;

use crate::{
    SERVICE,
    definition::Submitted,
    row::{Hold, Row},
    state,
};

/// Stores a blueprint.
pub struct CreateBlueprint {
    namespace: String,
    name: String,
    owner: Option<String>,
    definition: Submitted,
}

impl CreateBlueprint {
    /// Reads the definition, which is slow work best done before a transaction begins.
    pub async fn new(new: NewBlueprint) -> Result<Self> {
        Ok(Self {
            namespace: new.namespace.unwrap_or_else(|| DEFAULT_NAMESPACE.into()),
            name: new.name,
            owner: new.owner,
            definition: Submitted::read(new.definition).await?,
        })
    }
}

#[async_trait]
impl Command for CreateBlueprint {
    type Output = Blueprint;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "blueprint.create";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Blueprint>> {
        let account = write.request.account()?;
        crate::QUOTA.reserve(&mut write.tx, account).await?;
        self.store(write, account).await
    }
}

impl CreateBlueprint {
    pub(crate) async fn store(
        &self,
        write: &mut Write<'_>,
        account: AccountId,
    ) -> Result<Change<Blueprint>> {
        let label = format!("{}/{}", self.namespace, self.name);
        let faults: Vec<_> = [("/name", &self.name), ("/namespace", &self.namespace)]
            .into_iter()
            .filter_map(|(pointer, text)| Some(Fault::new(pointer, name::check(text).err()?)))
            .collect();
        if faults.is_empty() {
            write.caller.require(Right::BlueprintsWrite, &label)?;
        }
        let id = new_id();
        let pins = self.definition.pin(write, account, faults).await?;

        let taken = || {
            Problem::new(Code::AlreadyExists, format!("the blueprint {label} exists"))
                .remedy("Choose another name, or store a new revision of that blueprint.")
        };
        sqlx::query(
            "INSERT INTO blueprints (id, account_id, namespace, name, owner, definition_revision_id)
             VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(id)
        .bind(account)
        .bind(&self.namespace)
        .bind(&self.name)
        .bind(&self.owner)
        .bind(new_id::<RevisionId>())
        .execute(&mut *write.tx)
        .await
        .map_err(|error| Error::from(error).when_violating("blueprints_name_unique", taken))?;
        let row = Row::find(&mut write.tx, &account.into(), id, Hold::None).await?;
        self.definition.store(write, &row, pins).await?;
        let state = state::shown(&mut write.tx, &row).await?;
        Ok(Change::new(account, id, row.into_blueprint(Some(state))).noting(label))
    }
}

/// Stores a blueprint's next definition.
pub struct CreateRevision(BlueprintId, Submitted);

impl CreateRevision {
    /// Reads the definition, which is slow work best done before a transaction begins.
    pub async fn new(blueprint: BlueprintId, new: NewRevision) -> Result<Self> {
        Ok(Self(blueprint, Submitted::read(new.definition).await?))
    }
}

#[async_trait]
impl Command for CreateRevision {
    type Output = Revision;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "blueprint.revise";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);
    const PREPARES: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Revision>> {
        let wanted = (self.0, Right::BlueprintsWrite);
        let mut row =
            Row::authorized(&mut write.tx, write.request, wanted, Hold::Exclusive).await?;
        write.require_if_match(row.record.revision)?;
        let pins = self.1.pin(write, row.account(), Vec::new()).await?;
        row.definition_revision_id = new_id();
        row.record.revision += 1;
        sqlx::query(
            "UPDATE blueprints SET definition_revision_id = $2, revision = $3, updated_at = now()
             WHERE id = $1",
        )
        .bind(row.id)
        .bind(row.definition_revision_id)
        .bind(row.record.revision)
        .execute(&mut *write.tx)
        .await?;
        let revision = self.1.store(write, &row, pins).await?;
        Ok(Change::new(row.account(), row.id, revision).noting(row.definition_revision_id))
    }
}

/// Deletes a blueprint that manages nothing, with its revisions and plans.
pub struct DeleteBlueprint(pub BlueprintId);

#[async_trait]
impl Command for DeleteBlueprint {
    type Output = Blueprint;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "blueprint.delete";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Blueprint>> {
        const NAMED: usize = 20;
        let wanted = (self.0, Right::BlueprintsWrite);
        let row = Row::authorized(&mut write.tx, write.request, wanted, Hold::Exclusive).await?;
        write.honour_if_match(row.record.revision)?;
        row.require_not_live("be deleted this way")?;
        let state = state::shown(&mut write.tx, &row).await?;
        let resources: Vec<_> = state.resources.keys().map(String::as_str).collect();
        let operations = Vec::from_iter(state.active_operation_id);
        if !resources.is_empty() || !operations.is_empty() {
            let mut held: Vec<_> =
                resources.iter().take(NAMED).map(|name| (*name).to_owned()).collect();
            held.extend(
                resources.len().checked_sub(NAMED + 1).map(|more| format!("{} more", more + 1)),
            );
            held.extend(operations.iter().map(|id| format!("the unresolved operation {id}")));
            let message = format!("{} still has: {}", row.label(), held.join(", "));
            let problem = Problem::new(Code::BlueprintNotEmpty, message);
            return Err(problem
                .detail("resources", resources)
                .detail("operations", operations)
                .into());
        }
        sqlx::query("DELETE FROM blueprints WHERE id = $1")
            .bind(row.id)
            .execute(&mut *write.tx)
            .await?;
        let (account, label) = (row.account(), row.label());
        Ok(Change::new(account, self.0, row.into_blueprint(Some(state))).noting(label))
    }
}

/// Shows one output in clear.
pub struct RevealOutput(pub BlueprintId, pub String);

#[async_trait]
impl Command for RevealOutput {
    type Output = Revealed;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "output.reveal";
    const RIGHT: Option<Right> = Some(Right::OutputsReveal);
    const REPLY_IS_SECRET: bool = true;

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<Revealed>> {
        let Self(id, key) = self;
        let row =
            Row::authorized(&mut write.tx, write.request, (*id, Right::OutputsReveal), Hold::None)
                .await?;
        let outputs = state::outputs(&mut write.tx, write.vault, row.account(), row.id).await?;
        let Some(output) = outputs.get(key) else {
            let message = name::unknown("output", key, outputs.keys().map(String::as_str));
            let remedy =
                "Check the key. An output exists once an apply has made what it refers to.";
            return Err(Problem::new(Code::NotFound, message).remedy(remedy).into());
        };
        // A dry run leaves no audit event, so it must not show the value.
        let value = if write.options.dry_run { Value::Null } else { output.revealed() };
        Ok(Change::new(row.account(), row.id, Revealed { value }).noting(key))
    }
}
