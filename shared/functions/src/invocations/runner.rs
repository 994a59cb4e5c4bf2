//! The handler that runs an invocation, and records and meters the run.

use std::{collections::BTreeMap, time::Duration};

use async_trait::async_trait;
use keelson_access::{Access, Caller};
use keelson_engine::{Failure, Handler, Output, Step};
use keelson_model::{
    Code, Problem,
    function::{FunctionVersion, Thrown},
    id::{AccountServiceId, OperationId},
    limits,
    scope::Right,
};
use keelson_sandbox::{Call, Job, Transcript};
use keelson_store::{Error, Result, Tx, to_json};
use keelson_tenancy::{License, usage};
use serde_json::json;
use tokio::time::timeout;

use super::{
    INVOCATIONS, MILLISECONDS, ending,
    invoke::enrol,
    kind::{self, FunctionInput},
};
use crate::{
    definitions::{Row, arn, find_version},
    slots::Slots,
};

/// How long an invocation holds a worker's slot while it waits for a process, and how long it then
/// leaves that slot to other work.
const PATIENCE: Duration = Duration::from_millis(500);
const PAUSE_SECONDS: f64 = 2.0;

pub(crate) struct Runner {
    access: Access,
    slots: Slots,
}

/// What one run left, even if it was cancelled half way.
pub(crate) struct Run {
    id: OperationId,
    subscription: AccountServiceId,
    transcript: Transcript,
    thrown: Option<Thrown>,
}

impl Run {
    fn milliseconds(&self) -> i32 {
        self.transcript.elapsed.as_micros().div_ceil(1_000).try_into().unwrap_or(i32::MAX)
    }
}

/// A run that may go ahead.
struct Admitted {
    name: String,
    version: FunctionVersion,
    subscription: AccountServiceId,
}

#[async_trait]
impl Handler for Runner {
    type Record = Run;
    const KIND: &'static str = kind::KIND;

    async fn run(&self, step: &Step, records: &mut Vec<Run>) -> Result<Output, Failure> {
        let Ok(_slot) = timeout(PATIENCE, self.slots.take(Some(step.account))).await else {
            let now = self.access.db.begin().await?.now().await?;
            return Err(Failure::pausing(None, Some(now.plus_seconds(PAUSE_SECONDS))));
        };
        let input: FunctionInput = step.parse_input()?;
        let Admitted { name, mut version, subscription } = self.admit(step, &input).await?;
        let context = json!({
            "functionName": name,
            "functionVersion": version.version.to_string(),
            "invokedFunctionArn": arn(step.account, &name),
            "memoryLimitInMB": version.memory_mb.to_string(),
            "awsRequestId": step.lease.id,
            "attempt": step.attempt,
        });
        let job = Job {
            source: version.source.take().unwrap_or_default(),
            call: Some(Call { event: input.event.to_string(), context: context.to_string() }),
            seconds: version.timeout_seconds.unsigned_abs(),
            memory_bytes: (version.memory_mb as usize) << 20,
            output_bytes: limits::PAYLOAD_BYTES,
        };
        let (transcript, thrown, at) = (Transcript::default(), None, records.len());
        records.push(Run { id: step.lease.id, subscription, transcript, thrown });
        let ended = keelson_sandbox::run(&job, &mut records[at].transcript).await;
        let (result, thrown) = ending::conclude(ended, &version);
        records[at].thrown = thrown;
        result
    }

    async fn commit(&self, tx: &mut Tx, runs: &[&Run]) -> Result<()> {
        let (mut logs, mut thrown) = (Vec::new(), Vec::new());
        // In order, so that two workers cannot deadlock over their tallies.
        let mut used = BTreeMap::<_, i64>::new();
        for run in runs {
            logs.push(to_json(&run.transcript.lines)?);
            thrown.push(run.thrown.as_ref().map(to_json).transpose()?);
            *used.entry(run.subscription).or_default() += i64::from(run.milliseconds());
        }
        sqlx::query(
            "UPDATE function_invocations AS invocation
             SET duration_ms = run.duration_ms, logs = run.logs::json, thrown = run.thrown::json
             FROM unnest($1, $2, $3, $4) AS run (id, duration_ms, logs, thrown)
             WHERE invocation.id = run.id AND invocation.id = ANY($1)",
        )
        .bind(Vec::from_iter(runs.iter().map(|run| run.id)))
        .bind(Vec::from_iter(runs.iter().map(|run| run.milliseconds())))
        .bind(logs)
        .bind(thrown)
        .execute(&mut **tx)
        .await?;
        for (subscription, milliseconds) in used.into_iter().filter(|(_, used)| *used > 0) {
            usage::tally(tx, subscription, MILLISECONDS, milliseconds).await?;
        }
        Ok(())
    }
}

impl Runner {
    pub fn new(access: Access, slots: usize) -> Self {
        Self { access, slots: Slots::new(slots, slots - slots / 4) }
    }

    async fn admit(&self, step: &Step, input: &FunctionInput) -> Result<Admitted> {
        let actor = self.access.actor(step.actor).await;
        let mut tx = self.access.db.begin().await?;
        let missing = || Problem::new(Code::NotFound, kind::unknown(&input.function));
        let function = Row::called(&mut tx, step.account, &input.function).await?;
        let function = function.ok_or_else(missing)?;
        enrol(&mut tx, function.id, step.lease.id).await?;
        let admitted = match actor {
            Ok(actor) => check(&mut tx, step.lease.id, &actor, function, input.version).await,
            Err(error) => Err(error),
        };
        // One that is refused is listed too, so that its owner finds out.
        if matches!(admitted, Ok(_) | Err(Error::Refused(_))) {
            tx.commit().await?;
        }
        admitted
    }
}

/// Makes every check as things are now, and meters the invocation if this is its first run.
async fn check(
    tx: &mut Tx,
    id: OperationId,
    actor: &Caller,
    function: Row,
    version: Option<i32>,
) -> Result<Admitted> {
    // The lock keeps a worker that was given up for dead from metering it too.
    let has_run: bool = sqlx::query_scalar(
        "SELECT version IS NOT NULL FROM function_invocations WHERE id = $1 FOR UPDATE",
    )
    .bind(id)
    .fetch_one(&mut **tx)
    .await?;
    actor.require(Right::FunctionsInvoke, &function.name)?;
    let version = find_version(tx, &function, version.unwrap_or(function.version)).await?;
    let license = License::to(tx, function.account(), crate::NAME).await?;
    license.require_left(tx, MILLISECONDS).await?;
    if !has_run {
        license.spend(tx, INVOCATIONS, 1).await?;
    }
    let note = sqlx::query(
        "UPDATE function_invocations
         SET version = $2, duration_ms = NULL, thrown = NULL, logs = NULL
         WHERE id = $1",
    );
    note.bind(id).bind(version.version).execute(&mut **tx).await?;
    Ok(Admitted { name: function.name, version, subscription: license.id })
}
