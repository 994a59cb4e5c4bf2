//! Counts an account's queued work, and what has ended minute by minute.

use std::time::Duration;

use keelson_model::{
    activity::{Activity, Minute},
    id::AccountId,
};
use keelson_store::{Db, Result};

use crate::retention::Horizon;

/// No index names `finished_at`, which would slow every completion. These bound the scan instead.
const MOST_ROWS: i64 = 100_000;
const OLDEST: Duration = Duration::from_secs(24 * 3600);

#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    minute: Minute,
    partial: bool,
}

/// The activity of `account`, for the kinds that match one of the `LIKE` patterns.
pub async fn activity(db: &Db, account: AccountId, kinds: &[String]) -> Result<Activity> {
    let horizon = Horizon::ago(db, OLDEST).await?;
    let query = sqlx::query_as(
        "WITH counted AS (
             SELECT date_trunc('minute', finished_at) AS at, count(*) AS seen,
                 count(*) FILTER (WHERE status = 'succeeded' AND kind LIKE ANY($3)) AS succeeded,
                 count(*) FILTER (WHERE status = 'failed' AND kind LIKE ANY($3)) AS failed
             FROM (SELECT finished_at, status, kind
                   FROM operations
                   WHERE account_id = $1 AND id > $2
                   ORDER BY id DESC
                   LIMIT $4) AS newest
             GROUP BY 1
         )
         SELECT at, coalesce(succeeded, 0) AS succeeded, coalesce(failed, 0) AS failed,
             (SELECT coalesce(sum(seen), 0) = $4 FROM counted) AS partial
         FROM generate_series(date_trunc('minute', now()) - interval '59 minutes', now(),
                              interval '1 minute') AS at
         LEFT JOIN counted USING (at)
         ORDER BY at",
    );
    let query = query.bind(account).bind(horizon.id).bind(kinds).bind(MOST_ROWS).persistent(false);
    let mut conn = db.read().await?;
    let rows: Vec<Row> = query.fetch_all(&mut *conn).await?;
    let (queued, oldest_queued_seconds, paused) = sqlx::query_as(
        "SELECT count(*),
             coalesce(extract(epoch FROM clock_timestamp() - min(queued_at)), 0)::float8,
             (SELECT paused FROM fleet)
         FROM queue
         WHERE class < 2 AND account_id = $1 AND kind LIKE ANY($2)",
    )
    .bind(account)
    .bind(kinds)
    .fetch_one(&mut *conn)
    .await?;
    let partial = rows.iter().any(|row| row.partial);
    let minutes = rows.into_iter().map(|row| row.minute).collect();
    Ok(Activity { queued, oldest_queued_seconds, paused, minutes, partial })
}
