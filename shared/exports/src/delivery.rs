//! Puts a finished file in a bucket.
//!
//! The key holds the export's ID and the bytes never change, so a repeat can only write the same
//! object again. One that is there already is left alone, and so gains no second version.

use keelson_access::{Access, Caller, Write, accounts};
use keelson_engine::{Failure, Step};
use keelson_model::{
    Fault, Problem,
    export::{self, Delivery, Destination, ExportFormat},
    id::{AccountId, ExportId},
    name::excerpt,
    scope::Right,
    secret,
};
use keelson_outbound::Dialer;
use keelson_providers::{ProviderError, s3};
use keelson_s3::{Bucket, NewObject, Upload, names};
use keelson_store::{Error, Result, to_json};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use tokio::sync::Semaphore;

use crate::{chunks, row::Progress};

/// However many exports a worker delivers, they take turns, so that its memory stays bounded.
const PARTS_AT_ONCE: usize = 4;

/// What an export's row keeps of its destination.
#[derive(Serialize, Deserialize)]
pub(crate) struct Route {
    pub delivery: Delivery,
    /// Whoever may edit the connection must not be able to send the file elsewhere.
    realm: String,
}

/// Checks `to`, and notes it on an export that has just been prepared.
pub(crate) async fn arrange(
    write: &mut Write<'_>,
    (account, id, format): (AccountId, ExportId, ExportFormat),
    to: &Destination,
) -> Result<Delivery> {
    let key = format!("{}{}", to.prefix, export::file_name(id, format));
    let checks = [
        ("/destination/connection", keelson_model::name::check(&to.connection).err()),
        ("/destination/bucket", names::check_bucket(&to.bucket).err()),
        ("/destination/prefix", names::check_key(&key).err()),
    ];
    let faults: Vec<_> =
        checks.into_iter().filter_map(|(at, why)| Some(Fault::new(at, why?))).collect();
    if !faults.is_empty() {
        return Err(Problem::invalid(faults).into());
    }
    permit(&mut write.tx, write.caller, account, &to.connection).await?;
    let found = keelson_connections::usable(&mut write.tx, account, &[&to.connection]).await?;
    let Some(connection) = found.into_values().find(|found| found.type_name == s3::TYPE) else {
        let message = format!("there is no `s3` connection called `{}`", excerpt(&to.connection));
        return Err(Problem::fault("/destination/connection", message).into());
    };
    let delivery = Delivery { connection_id: connection.id, bucket: to.bucket.clone(), key };
    let route = Route { delivery, realm: connection.realm };
    let noted = sqlx::query("UPDATE exports SET delivery = $2::json WHERE id = $1");
    noted.bind(id).bind(to_json(&route)?).execute(&mut *write.tx).await?;
    Ok(route.delivery)
}

/// A delivery is an outside effect that no packet covers.
async fn permit(
    conn: &mut PgConnection,
    caller: &Caller,
    account: AccountId,
    connection: &str,
) -> Result<()> {
    caller.require(Right::ConnectionsUse, connection)?;
    caller.require_more_than_preparing("deliver an export")?;
    if accounts::requires_review(conn, account).await? {
        let deed = "deliver an export from an account that requires review";
        caller.require_operator(deed).map_err(|refusal| refusal.within(account))?;
    }
    Ok(())
}

/// Delivers files, on a worker.
pub(crate) struct Courier {
    access: Access,
    dialer: Dialer,
    turns: Semaphore,
}

/// A file that has been written.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub id: ExportId,
    pub format: ExportFormat,
    pub progress: &'a Progress,
}

impl Courier {
    pub fn new(access: &Access, dialer: &Dialer) -> Self {
        let turns = Semaphore::new(PARTS_AT_ONCE);
        Self { access: access.clone(), dialer: dialer.clone(), turns }
    }

    pub async fn deliver(&self, step: &Step, file: File<'_>, route: &Route) -> Result<(), Failure> {
        let Route { delivery, realm } = route;
        let actor = self.access.actor(step.actor).await?;
        let mut conn = self.access.db.read().await?;
        let (vault, id) = (&self.access.vault, delivery.connection_id);
        let opened = keelson_connections::open(&mut conn, vault, step.account, id).await?;
        permit(&mut conn, &actor, step.account, &opened.name).await?;
        drop(conn);
        if opened.realm != *realm {
            let message = format!(
                "the connection `{}` has had its address changed; make a new export",
                opened.name
            );
            return Err(Failure::fatal("connection_changed", message));
        }

        let failure = |error: ProviderError| {
            let message = secret::scrub(&error.message, &opened.credentials);
            match error.retryable {
                true => Failure::retryable(error.code, message, error.retry_after),
                false => Failure::fatal(error.code, message),
            }
        };
        let bucket =
            s3::bucket(&self.dialer, &opened.endpoint, &delivery.bucket).map_err(failure)?;
        self.put(step, file, (&bucket, &delivery.key), |error| failure(error.into())).await
    }

    async fn put(
        &self,
        step: &Step,
        file: File<'_>,
        (bucket, key): (&Bucket, &str),
        failure: impl Fn(keelson_s3::Error) -> Failure,
    ) -> Result<(), Failure> {
        let object = NewObject {
            key,
            media_type: file.format.media_type(),
            size: file.progress.byte_size as u64,
            sha256: file.progress.sha256.as_deref().unwrap_or_default(),
        };
        if bucket.holds(object).await.map_err(&failure)? {
            return Ok(());
        }
        let mut upload = Upload::new(bucket, object);
        let sent: Result<(), Failure> = async {
            let (mut pending, mut read) = (Vec::new(), 0);
            loop {
                let _turn = self.turns.acquire().await;
                self.access.actor(step.actor).await?;
                while pending.len() < upload.wants() {
                    let chunk = chunks::read(&self.access.db, file.id, read).await?;
                    let chunk = chunk.ok_or_else(|| Error::from(Problem::not_found(file.id)))?;
                    read += chunk.len() as i64;
                    pending.extend(chunk);
                }
                let rest = pending.split_off(upload.wants());
                if upload.send(std::mem::replace(&mut pending, rest)).await.map_err(&failure)? {
                    return Ok(());
                }
            }
        }
        .await;
        if sent.is_err() {
            upload.abandon().await;
        }
        sent
    }
}
