//! Loads and locks nodes.

use keelson_model::{Timestamp, id::OperationId};
use keelson_store::{Result, Tx};

use super::{
    Graph,
    node::{Node, node_columns},
};

#[derive(sqlx::FromRow)]
struct Timed {
    #[sqlx(flatten)]
    node: Node,
    now: Timestamp,
}

impl Graph {
    /// Locks and loads `ids`, which must include the root of each. Roots are locked first.
    pub async fn open(tx: &mut Tx, mut ids: Vec<OperationId>) -> Result<Self> {
        ids.sort_unstable();
        ids.dedup();
        // The outer query reads the clock after the wait for each lock.
        let rows: Vec<Timed> = sqlx::query_as(concat!(
            "SELECT *, clock_timestamp() AS now
             FROM (SELECT ",
            node_columns!(),
            "
                   FROM operations
                   WHERE id = ANY($1)
                   ORDER BY parent_id IS NOT NULL, id
                   FOR NO KEY UPDATE) AS locked"
        ))
        .bind(ids)
        .fetch_all(&mut **tx)
        .await?;
        let now = match rows.last() {
            Some(row) => row.now,
            None => tx.now().await?,
        };
        let mut graph = Self::empty(now);
        graph.admit(rows.into_iter().map(|row| row.node));
        Ok(graph)
    }

    /// Adds nodes, keeping the copy in memory where there is one: it may have changed.
    fn admit(&mut self, nodes: impl IntoIterator<Item = Node>) {
        for node in nodes {
            self.nodes.entry(node.id).or_insert(node);
        }
    }

    fn missing(&self, ids: impl Iterator<Item = OperationId>) -> Vec<OperationId> {
        ids.filter(|id| !self.nodes.contains_key(id)).collect()
    }

    async fn fetch(tx: &mut Tx, query: &'static str, ids: &[OperationId]) -> Result<Vec<Node>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        Ok(sqlx::query_as(query).bind(ids).fetch_all(&mut **tx).await?)
    }

    pub(super) async fn load(
        &mut self,
        tx: &mut Tx,
        ids: impl Iterator<Item = OperationId>,
    ) -> Result<()> {
        let query = concat!(
            "SELECT ",
            node_columns!(),
            " FROM operations WHERE id = ANY($1) FOR NO KEY UPDATE"
        );
        let nodes = Self::fetch(tx, query, &self.missing(ids)).await?;
        self.admit(nodes);
        Ok(())
    }

    /// Loads `ids` and all that waits behind them, so that skipping a chain takes one query.
    pub(super) async fn load_downstream(
        &mut self,
        tx: &mut Tx,
        ids: impl Iterator<Item = OperationId>,
    ) -> Result<()> {
        let query = concat!(
            "WITH RECURSIVE downstream (member) AS (
                 SELECT unnest($1::uuid[])
                 UNION
                 SELECT unnest((SELECT dependants
                                FROM operations
                                WHERE id = member AND status = 'waiting'))
                 FROM downstream
             )
             SELECT ",
            node_columns!(),
            "
             FROM operations
             WHERE id = ANY(ARRAY(SELECT member FROM downstream))
             FOR NO KEY UPDATE"
        );
        let nodes = Self::fetch(tx, query, &self.missing(ids)).await?;
        self.admit(nodes);
        Ok(())
    }

    pub(super) async fn load_children(
        &mut self,
        tx: &mut Tx,
        parents: &[OperationId],
    ) -> Result<()> {
        let query = concat!(
            "SELECT ",
            node_columns!(),
            "
             FROM operations
             WHERE parent_id = ANY($1)
             ORDER BY parent_id, id
             FOR NO KEY UPDATE"
        );
        let mut parents = parents.to_vec();
        parents.retain(|parent| !self.children.contains_key(parent));
        let nodes = Self::fetch(tx, query, &parents).await?;
        self.children.extend(parents.into_iter().map(|parent| (parent, Vec::new())));
        for (parent, child) in nodes.iter().filter_map(|node| Some((node.parent_id?, node.id))) {
            self.children.entry(parent).or_default().push(child);
        }
        self.admit(nodes);
        Ok(())
    }

    /// Loads `top` and the descendants that `wanted` picks, not looking inside the others.
    /// Returns them with parents first.
    pub(super) async fn load_subtree(
        &mut self,
        tx: &mut Tx,
        top: OperationId,
        wanted: fn(&Node) -> bool,
    ) -> Result<Vec<OperationId>> {
        let mut found = Vec::new();
        let mut level = vec![top];
        while !level.is_empty() {
            level.retain(|id| self.get(*id).is_some_and(wanted));
            found.extend(&level);
            level.retain(|id| self.get(*id).is_some_and(|node| node.tally.is_some()));
            self.load_children(tx, &level).await?;
            level = self.children_of(&level);
        }
        Ok(found)
    }
}
