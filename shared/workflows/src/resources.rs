//! An account's map from AWS's resources to its own endpoints and queues.

use async_trait::async_trait;
use keelson_access::{Change, Command, Request, Write};
use keelson_asl::Resource;
use keelson_model::{
    Fault, Problem,
    id::{AccountId, RouteId},
    name,
    page::Page,
    record::Record,
    scope::Right,
    submission::Submission,
    workflow::{ResourceMapping, WorkflowResource},
};
use keelson_operations::{AddedKinds, translate};
use keelson_store::{Db, Error, JsonText, Reach, Result, new_id, paging::Paging, to_json};
use serde_json::{Map, Value, json};
use sqlx::PgConnection;

use crate::{SERVICE, host::Named};

/// A mapping serves every workflow of its account.
const EVERY_WORKFLOW: &str = "*";

#[derive(sqlx::FromRow)]
struct Row {
    id: RouteId,
    arn: String,
    url: Option<String>,
    queue: Option<String>,
    headers: JsonText<Map<String, Value>>,
    #[sqlx(flatten)]
    record: Record,
}

impl From<Row> for WorkflowResource {
    fn from(Row { id, arn, url, queue, headers, record }: Row) -> Self {
        let record = record.at(format!("/v1/workflows/resources/{id}"));
        Self { id, arn, url, queue, headers: headers.0, record }
    }
}

/// A function is known by its name alone, whatever its region, account or qualifier.
fn key(arn: &str) -> String {
    match Named::read(arn) {
        Some(function) => format!("function:{}", function.name),
        None => Resource(arn.into()).base().into(),
    }
}

pub(crate) async fn lookup(
    conn: &mut PgConnection,
    account: AccountId,
    arn: &str,
) -> Result<Option<WorkflowResource>> {
    let query =
        sqlx::query_as("SELECT * FROM workflow_resources WHERE account_id = $1 AND key = $2");
    let row: Option<Row> =
        query.bind(account).bind(key(arn).replace('\0', "?")).fetch_optional(conn).await?;
    Ok(row.map(Into::into))
}

async fn find(conn: &mut PgConnection, reach: &Reach, id: RouteId) -> Result<WorkflowResource> {
    let row: Option<Row> = sqlx::query_as(
        "SELECT * FROM workflow_resources WHERE id = $1 AND ($2::uuid[] IS NULL OR account_id = ANY($2))",
    )
    .bind(id)
    .bind(reach.accounts())
    .fetch_optional(conn)
    .await?;
    Ok(row.ok_or_else(|| Problem::not_found(id))?.into())
}

/// Maps a resource, in place of any earlier mapping of it. Tasks that start later go there.
pub struct MapResource(pub ResourceMapping);

impl MapResource {
    /// The caller must be able to do itself what the mapping has others' runs do.
    async fn check(&self, write: &mut Write<'_>, account: AccountId) -> Result<()> {
        let ResourceMapping { arn, url, queue, headers } = &self.0;
        let is_connection = arn.contains(":connection/");
        let submission = match (url, queue) {
            (None, Some(_)) if headers.is_empty() && !is_connection => {
                Submission { kind: "task".into(), queue: queue.clone(), ..Submission::default() }
            }
            (_, None) if url.is_some() != is_connection => {
                let url = url.as_deref().unwrap_or("https://example.com");
                let input = json!({"url": url, "headers": headers});
                Submission { kind: "http".into(), input, ..Submission::default() }
            }
            _ if is_connection => {
                return Err(Problem::fault("", "a connection takes only `headers`").into());
            }
            _ => {
                return Err(Problem::fault(
                    "",
                    "give either `url`, with any `headers`, or `queue`",
                )
                .into());
            }
        };
        match translate(&mut write.tx, write.caller, account, &submission, AddedKinds::default())
            .await
        {
            Err(Error::Refused(problem)) if !problem.errors.is_empty() => {
                let own = |fault: Fault| {
                    Fault::new(fault.pointer.trim_start_matches("/input"), fault.message)
                };
                Err(Problem::invalid(problem.errors.into_iter().map(own).collect()).into())
            }
            checked => checked.map(drop),
        }
    }
}

#[async_trait]
impl Command for MapResource {
    type Output = WorkflowResource;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_resource.map";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WorkflowResource>> {
        let (mapping, account) = (&self.0, write.request.account()?);
        write.caller.require(Right::WorkflowsWrite, EVERY_WORKFLOW)?;
        self.check(write, account).await?;
        let row: Row = sqlx::query_as(
            "INSERT INTO workflow_resources AS old (id, account_id, key, arn, url, queue, headers)
             VALUES ($1, $2, $3, $4, $5, $6, $7::json)
             ON CONFLICT (account_id, key) DO UPDATE
             SET arn = $4, url = $5, queue = $6, headers = $7::json, revision = old.revision + 1,
                 updated_at = now()
             RETURNING *",
        )
        .bind(new_id::<RouteId>())
        .bind(account)
        .bind(key(&mapping.arn))
        .bind(&mapping.arn)
        .bind(&mapping.url)
        .bind(&mapping.queue)
        .bind(to_json(&mapping.headers)?)
        .fetch_one(&mut *write.tx)
        .await?;
        Ok(Change::new(account, row.id, row.into()).noting(name::excerpt(&mapping.arn)))
    }
}

/// Removes a mapping. Tasks that name its resource fail from then on.
pub struct UnmapResource(pub RouteId);

#[async_trait]
impl Command for UnmapResource {
    type Output = WorkflowResource;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "workflow_resource.delete";
    const RIGHT: Option<Right> = Some(Right::WorkflowsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<WorkflowResource>> {
        let found = find(&mut write.tx, &write.request.reach(), self.0).await?;
        let account = found.record.account_id;
        write.caller.require_in(account, Right::WorkflowsWrite, EVERY_WORKFLOW)?;
        write.honour_if_match(found.record.revision)?;
        let delete = sqlx::query("DELETE FROM workflow_resources WHERE id = $1");
        delete.bind(found.id).execute(&mut *write.tx).await?;
        Ok(Change::new(account, self.0, found))
    }
}

/// One mapping.
pub async fn get(db: &Db, request: &Request, id: RouteId) -> Result<WorkflowResource> {
    let found = find(&mut *db.read().await?, &request.reach(), id).await?;
    request.caller.require_in(found.record.account_id, Right::WorkflowsRead, EVERY_WORKFLOW)?;
    Ok(found)
}

/// The account's mappings, oldest first.
pub async fn list(db: &Db, request: &Request, paging: &Paging) -> Result<Page<WorkflowResource>> {
    request.caller.require(Right::WorkflowsRead, EVERY_WORKFLOW)?;
    let rows = sqlx::query_as(
        "SELECT * FROM workflow_resources WHERE account_id = $1 AND id > $2 ORDER BY id LIMIT $3",
    )
    .bind(request.account()?)
    .bind(paging.after::<RouteId>()?)
    .bind(paging.fetch())
    .fetch_all(&mut *db.read().await?)
    .await?;
    Ok(paging.page(rows, |row: &Row| row.id).map(Into::into))
}

#[cfg(test)]
mod tests {
    use super::key;

    #[test]
    fn every_way_to_name_a_function_is_one_key() {
        for name in [
            "f",
            "f:live",
            "123456789012:function:f",
            "arn:aws:lambda:eu-west-1:1:function:f:$LATEST",
        ] {
            assert_eq!(key(name), "function:f");
        }
        let send = "arn:aws:states:::sqs:sendMessage";
        assert_eq!(key(&format!("{send}.waitForTaskToken")), send);
    }
}
