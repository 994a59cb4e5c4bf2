//! Recognises the server that holds Keelson's own database, under whatever address.

use sqlx::{PgConnection, Row};

/// Keelson's own database and role, which no connection may touch.
#[derive(Clone, Debug)]
pub struct OwnDatabase {
    system_identifier: Option<i64>,
    database_oid: i64,
    pub(super) database: String,
    pub(super) role: String,
}

impl OwnDatabase {
    /// Asks a connection to Keelson's database where it is, and as whom.
    pub async fn detect(connection: &mut PgConnection) -> Result<Self, sqlx::Error> {
        let query = sqlx::query(
            "SELECT oid::int8, datname::text, session_user::text
             FROM pg_catalog.pg_database
             WHERE datname = current_database()",
        );
        let row = query.persistent(false).fetch_one(&mut *connection).await?;
        Ok(Self {
            system_identifier: system_identifier(connection).await?,
            database_oid: row.try_get(0)?,
            database: row.try_get(1)?,
            role: row.try_get(2)?,
        })
    }

    /// Whether `connection` leads to the same server, or to a physical copy of it.
    pub(super) async fn is_on(&self, connection: &mut PgConnection) -> Result<bool, sqlx::Error> {
        if let (Some(ours), Some(theirs)) =
            (self.system_identifier, system_identifier(connection).await?)
        {
            return Ok(ours == theirs);
        }
        // Where the identifier is hidden, the same database under the same OID has to do.
        sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM pg_database WHERE oid::int8 = $1 AND datname = $2)",
        )
        .bind(self.database_oid)
        .bind(&self.database)
        .persistent(false)
        .fetch_one(connection)
        .await
    }
}

async fn system_identifier(connection: &mut PgConnection) -> Result<Option<i64>, sqlx::Error> {
    let may_ask = "SELECT has_function_privilege('pg_catalog.pg_control_system()', 'EXECUTE')";
    if !sqlx::query_scalar(may_ask).persistent(false).fetch_one(&mut *connection).await? {
        return Ok(None);
    }
    let ask = "SELECT system_identifier FROM pg_catalog.pg_control_system()";
    sqlx::query_scalar(ask).persistent(false).fetch_optional(connection).await
}
