//! The lines for named locks.
//!
//! An operation joins all of its lines at once, with one ticket, and holds its locks when it is
//! first in each. Tickets give one order to all waiters, so no two can wait for each other.

use keelson_model::id::OperationId;
use keelson_store::{Hint, Result, Turn, Tx};
use uuid::Uuid;

use super::Graph;
use crate::stage::Stage;

impl Graph {
    /// Makes tickets commit in the order that they are drawn, and a release see every waiter.
    async fn take_lock_turn(&mut self, tx: &mut Tx) -> Result<()> {
        if !self.has_lock_turn {
            let roots = self.nodes.values().filter(|node| node.parent_id.is_none());
            let accounts: Vec<Uuid> = roots.map(|root| root.account_id.into()).collect();
            tx.take_turn(Turn::Locks, &accounts).await?;
            self.has_lock_turn = true;
        }
        Ok(())
    }

    /// Puts `waiters` in line if they are not there yet, and returns those that hold their locks.
    pub(super) async fn join_lines(
        &mut self,
        tx: &mut Tx,
        waiters: &[OperationId],
    ) -> Result<Vec<OperationId>> {
        self.take_lock_turn(tx).await?;
        let mut waiters = waiters.to_vec();
        waiters.sort_unstable();
        waiters.dedup();
        waiters.retain(|id| self.get(*id).is_some_and(|node| node.stage == Stage::Locks));

        let (mut ids, mut roots, mut scopes, mut names) = (vec![], vec![], vec![], vec![]);
        for node in waiters.iter().filter_map(|id| self.get(*id)) {
            for name in &node.locks {
                ids.push(node.id);
                roots.push(node.root_id);
                scopes.push(node.lock_scope());
                names.push(name.as_str());
            }
        }
        sqlx::query(
            "WITH tickets AS MATERIALIZED (
                 SELECT operation_id, nextval('lock_tickets') AS ticket
                 FROM unnest($1::uuid[]) AS operation_id
             )
             INSERT INTO lock_requests (scope, name, ticket, operation_id, root_id)
             SELECT scope, name, ticket, operation_id, root_id
             FROM unnest($2::uuid[], $3::uuid[], $4::uuid[], $5::text[])
                 AS wanted (operation_id, root_id, scope, name)
             JOIN tickets USING (operation_id)
             ON CONFLICT ON CONSTRAINT lock_requests_once DO NOTHING",
        )
        .bind(&waiters)
        .bind(ids)
        .bind(roots)
        .bind(scopes)
        .bind(names)
        .execute(&mut **tx)
        .await?;

        let holders = sqlx::query_scalar(
            "SELECT operation_id
             FROM lock_requests AS mine
             WHERE operation_id = ANY($1)
             GROUP BY operation_id
             HAVING bool_and(ticket = (SELECT min(ticket)
                                       FROM lock_requests AS line
                                       WHERE (line.scope, line.name) = (mine.scope, mine.name)))
             ORDER BY operation_id",
        );
        Ok(holders.bind(&waiters).fetch_all(&mut **tx).await?)
    }

    /// Takes `ended` out of their lines. Whoever is now first may be in a graph that this
    /// transaction has not locked, so it is woken by a timer that is already due.
    pub(super) async fn leave_lines(&mut self, tx: &mut Tx, ended: &[OperationId]) -> Result<()> {
        self.take_lock_turn(tx).await?;
        let mut lines: Vec<(Uuid, String)> = sqlx::query_as(
            "DELETE FROM lock_requests WHERE operation_id = ANY($1) RETURNING scope, name",
        )
        .bind(ended)
        .fetch_all(&mut **tx)
        .await?;
        lines.sort_unstable();
        lines.dedup();
        let (scopes, names): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let woken = sqlx::query(
            "INSERT INTO timers (due_at, operation_id, root_id)
             SELECT clock_timestamp(), head.operation_id, head.root_id
             FROM unnest($1, $2) AS line (scope, name),
             LATERAL (SELECT operation_id, root_id
                      FROM lock_requests
                      WHERE (scope, name) = (line.scope, line.name)
                      ORDER BY ticket
                      LIMIT 1) AS head
             ON CONFLICT DO NOTHING",
        );
        if woken.bind(scopes).bind(names).execute(&mut **tx).await?.rows_affected() > 0 {
            tx.hint(Hint::Timer);
        }
        Ok(())
    }
}
