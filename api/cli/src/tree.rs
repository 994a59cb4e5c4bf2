//! Fetches an operation with as many of its descendants as are worth showing.

use keelson_client::{Client, Error};
use keelson_model::operation::{Operation, Progress, Status};
use serde::Serialize;

/// The most children of one parent in an overview.
const OVERVIEW: usize = 50;
/// The most children of one parent, in one status, that a diagnosis looks at.
const SAMPLE: usize = 5;
/// The most operations that an overview or a diagnosis fetches in all.
const BUDGET: usize = 500;

#[derive(Serialize)]
pub(crate) struct Tree {
    #[serde(flatten)]
    pub operation: Operation,
    pub children: Vec<Tree>,
}

/// Which descendants to fetch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    All,
    /// The first children of each parent, and some later ones that are in trouble or running.
    Overview,
    /// The children that failed or need attention.
    Trouble,
    /// A few children that explain their parent's status.
    Diagnosis,
}

impl Tree {
    pub async fn fetch(client: &Client, operation: Operation, reach: Reach) -> Result<Self, Error> {
        let mut budget = if reach == Reach::All { usize::MAX } else { BUDGET };
        Self::grow(client, operation, reach, &mut budget).await
    }

    async fn grow(
        client: &Client,
        operation: Operation,
        reach: Reach,
        budget: &mut usize,
    ) -> Result<Self, Error> {
        let mut found: Vec<Operation> = Vec::new();
        for (status, most) in reach.queries(&operation.progress) {
            let mut page = client.children(operation.id, status, most.min(*budget)).await?.items;
            page.retain(|child| found.iter().all(|known| known.id != child.id));
            *budget = budget.saturating_sub(page.len());
            found.extend(page);
        }
        let mut children = Vec::with_capacity(found.len());
        for child in found {
            children.push(Box::pin(Self::grow(client, child, reach, budget)).await?);
        }
        Ok(Self { operation, children })
    }

    /// The fetched operations that have nothing fetched below them.
    pub fn leaves(&self) -> Vec<&Operation> {
        if self.children.is_empty() {
            return vec![&self.operation];
        }
        self.children.iter().flat_map(Self::leaves).collect()
    }
}

impl Reach {
    /// The status filter and the limit of each request for children.
    fn queries(self, progress: &Progress) -> Vec<(Option<Status>, usize)> {
        use Status::{Failed, NeedsAttention, Queued, Running, Waiting};
        let sample = |statuses: &[Status], most| -> Vec<_> {
            let present = statuses.iter().filter(|status| count(progress, **status) > 0);
            present.map(|status| (Some(*status), most)).collect()
        };
        let notable = sample(&[NeedsAttention, Failed, Running], SAMPLE);
        match self {
            _ if progress.total == 0 => Vec::new(),
            Self::All => vec![(None, usize::MAX)],
            Self::Overview if progress.total as usize <= OVERVIEW => vec![(None, OVERVIEW)],
            Self::Overview => [vec![(None, OVERVIEW)], notable].concat(),
            Self::Trouble => sample(&[NeedsAttention, Failed], BUDGET),
            Self::Diagnosis if progress.running + progress.needs_attention > 0 => notable,
            Self::Diagnosis if progress.queued > 0 => [notable, sample(&[Queued], SAMPLE)].concat(),
            Self::Diagnosis => [notable, sample(&[Waiting], SAMPLE)].concat(),
        }
    }
}

/// How many children have `status`.
pub(crate) fn count(progress: &Progress, status: Status) -> i32 {
    match status {
        Status::Waiting => progress.waiting,
        Status::Queued => progress.queued,
        Status::Running => progress.running,
        Status::NeedsAttention => progress.needs_attention,
        Status::Succeeded => progress.succeeded,
        Status::Failed => progress.failed,
        Status::Cancelled => progress.cancelled,
        Status::Skipped => progress.skipped,
    }
}
