//! Stores and finds versions.

use keelson_access::Write;
use keelson_model::{Code, Problem, function::FunctionVersion, id::FunctionId};
use keelson_store::Result;
use sqlx::PgConnection;

use super::Row;

/// How many of a function's latest versions are kept.
const KEPT: i32 = 100;

/// All that a version holds.
#[derive(PartialEq)]
pub(super) struct Content<'a> {
    pub source: &'a str,
    pub timeout_seconds: i32,
    pub memory_mb: i32,
}

impl<'a> From<&'a FunctionVersion> for Content<'a> {
    fn from(version: &'a FunctionVersion) -> Self {
        let FunctionVersion { timeout_seconds, memory_mb, .. } = *version;
        Self { source: version.source.as_deref().unwrap_or_default(), timeout_seconds, memory_mb }
    }
}

/// Stores the version that is about to go live, and removes the one that it crowds out.
pub(super) async fn insert(
    write: &mut Write<'_>,
    (function, version): (FunctionId, i32),
    content: Content<'_>,
) -> Result<()> {
    sqlx::query(
        "WITH oldest AS (
             DELETE FROM function_versions WHERE function_id = $1 AND version <= $2 - $7
         )
         INSERT INTO function_versions
             (function_id, version, timeout_seconds, memory_mb, deployed_by, source, sha256)
         VALUES ($1, $2, $3, $4, $5, $6, encode(sha256(convert_to($6, 'UTF8')), 'hex'))",
    )
    .bind(function)
    .bind(version)
    .bind(content.timeout_seconds)
    .bind(content.memory_mb)
    .bind(&write.caller.name)
    .bind(content.source)
    .bind(KEPT)
    .execute(&mut *write.tx)
    .await?;
    Ok(())
}

/// One version, with its source.
pub(crate) async fn find(
    conn: &mut PgConnection,
    function: &Row,
    version: i32,
) -> Result<FunctionVersion> {
    let query = sqlx::query_as(
        "SELECT *, version = $3 AS live FROM function_versions WHERE function_id = $1 AND version = $2",
    );
    let query = query.bind(function.id).bind(version).bind(function.version);
    let missing = || match function.lacks(version) {
        Some(message) => Problem::new(Code::NotFound, message),
        None => Problem::not_found(function.id),
    };
    Ok(query.fetch_optional(conn).await?.ok_or_else(missing)?)
}

impl Row {
    /// Says so if it has no such version.
    pub fn lacks(&self, version: i32) -> Option<String> {
        let (oldest, latest) = ((self.latest_version - KEPT + 1).max(1), self.latest_version);
        let kept = if oldest == latest {
            format!("only {latest}")
        } else {
            format!("{oldest} to {latest}")
        };
        (!(oldest..=latest).contains(&version))
            .then(|| format!("the function {} has no version {version}; it has {kept}", self.name))
    }
}
