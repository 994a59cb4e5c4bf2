//! Creates, changes and deletes git sources. Their blueprints run as whoever last defined them.

use async_trait::async_trait;
use keelson_access::{Change, Command, Write, accounts, secrets::Known};
use keelson_model::{
    Code, Fault, Problem,
    id::{AccountId, GitSourceId},
    name::{self, DEFAULT_NAMESPACE},
    scope::Right,
    source::{GitSource, NewGitSource},
};
use keelson_outbound::Url;
use keelson_store::{Result, Turn, new_id};

use super::{all_of, authorized};
use crate::{SERVICE, sources::boot::check_glob};

const MOST_IN_AN_ACCOUNT: i64 = 100;
const DEFAULT_POLL_SECONDS: i32 = 60;

fn read_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text.trim())
        .ok()
        .filter(|url| ["https", "http", "file"].contains(&url.scheme()));
    match url.ok_or("expected a URL such as https://example.com/team/repository.git")? {
        url if !url.username().is_empty() || url.password().is_some() => {
            Err("give credentials as `username` and `secret`, not in the URL")
        }
        url if url.query().is_some() || url.fragment().is_some() => {
            Err("a repository's URL holds neither `?` nor `#`; give a branch as `ref`")
        }
        url => Ok(url),
    }
}

/// Git would take some other texts for an option, or for a rule about what to write.
fn is_ref(text: &str) -> bool {
    let fits = |c: char| c.is_alphanumeric() || "/._-+@".contains(c);
    text.chars().all(fits) && text.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

/// Checks `new`, and stores it as the source `id`, to be polled at once.
async fn store(
    write: &mut Write<'_>,
    (account, id): (AccountId, GitSourceId),
    new: &NewGitSource,
) -> Result<Change<GitSource>> {
    let namespace = new.namespace.as_deref().unwrap_or(DEFAULT_NAMESPACE);
    let git_ref = new.git_ref.as_deref().unwrap_or("HEAD").trim();
    let parts = new.path.as_deref().unwrap_or_default().split(['/', '\\']);
    let path: Vec<_> = parts.filter(|part| !["", "."].contains(part)).collect();
    let mut faults = Vec::new();
    let mut fault = |pointer: &str, message: &str| faults.push(Fault::new(pointer, message));
    let url = read_url(&new.url).map_err(|why| fault("/url", why)).ok();
    if !is_ref(git_ref) {
        fault("/ref", "expected the name of a branch or a tag, or a commit's whole ID");
    }
    if path.contains(&"..") {
        fault("/path", "must stay inside the repository; remove `..`");
    }
    match name::check(namespace) {
        Ok(()) => write.caller.require_in(account, Right::BlueprintsWrite, &all_of(namespace))?,
        Err(why) => fault("/namespace", &why),
    }
    for (index, glob) in new.names.iter().enumerate() {
        check_glob(glob).unwrap_or_else(|why| fault(&format!("/names/{index}"), &why));
    }
    let references = new.secret.iter().cloned().collect();
    let mut known = Known::load(&mut write.tx, write.caller, account, references).await?;
    let secret = new.secret.as_ref().map(|reference| known.pin(reference)).transpose();
    let secret = secret.map_err(|why| fault("/secret", &why)).unwrap_or_default();
    known.refuse_if_any(faults)?;

    let only_operators =
        |deed| write.caller.require_operator(deed).map_err(|no| no.within(account));
    if url.as_ref().is_some_and(|url| url.scheme() != "https") {
        only_operators("use a git URL that is not https")?;
    }
    // Polling is an outside effect that no packet covers.
    if accounts::requires_review(&mut write.tx, account).await? {
        only_operators("define a git source in an account that requires review")?;
    }
    sqlx::query(
        "INSERT INTO git_sources AS old (
             id, account_id, actor_id, url, git_ref, path, namespace, names, username, secret_id,
             poll_seconds
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
         ON CONFLICT (id) DO UPDATE
         SET actor_id = $3, url = $4, git_ref = $5, path = $6, namespace = $7, names = $8,
             username = $9, secret_id = $10, poll_seconds = $11, refs_seen = NULL, polled_at = NULL,
             error = NULL, look_at = now(), epoch = old.epoch + 1, revision = old.revision + 1,
             updated_at = now()",
    )
    .bind(id)
    .bind(account)
    .bind(write.caller.id)
    .bind(url.map(String::from))
    .bind(git_ref)
    .bind(path.join("/"))
    .bind(namespace)
    .bind(&new.names)
    .bind(&new.username)
    .bind(secret)
    .bind(new.poll_seconds.unwrap_or(DEFAULT_POLL_SECONDS))
    .execute(&mut *write.tx)
    .await?;
    let source = authorized(&mut write.tx, write.request, (id, Right::BlueprintsWrite)).await?;
    Ok(Change::new(account, id, source).noting(&new.url))
}

/// Locks a source that the caller may change.
async fn take(write: &mut Write<'_>, id: GitSourceId) -> Result<GitSource> {
    let wanted = (id, Right::BlueprintsWrite);
    authorized(&mut write.tx, write.request, wanted).await?;
    let lock = sqlx::query("SELECT FROM git_sources WHERE id = $1 FOR UPDATE");
    lock.bind(id).execute(&mut *write.tx).await?;
    authorized(&mut write.tx, write.request, wanted).await
}

/// Adds a git source.
pub struct CreateGitSource(pub NewGitSource);

#[async_trait]
impl Command for CreateGitSource {
    type Output = GitSource;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "git_source.create";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<GitSource>> {
        let account = write.request.account()?;
        write.tx.take_turn(Turn::Quota, &[account.into()]).await?;
        let count = sqlx::query_scalar("SELECT count(*) FROM git_sources WHERE account_id = $1");
        let count: i64 = count.bind(account).fetch_one(&mut *write.tx).await?;
        if count >= MOST_IN_AN_ACCOUNT {
            let message = format!("this account has {count} git sources, which is the limit");
            return Err(Problem::new(Code::QuotaExceeded, message).remedy("Delete one.").into());
        }
        store(write, (account, new_id()), &self.0).await
    }
}

/// Defines a git source afresh.
pub struct UpdateGitSource(pub GitSourceId, pub NewGitSource);

#[async_trait]
impl Command for UpdateGitSource {
    type Output = GitSource;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "git_source.update";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<GitSource>> {
        let old = take(write, self.0).await?;
        write.require_if_match(old.record.revision)?;
        store(write, (old.record.account_id, old.id), &self.1).await
    }
}

/// Deletes a git source that nothing runs from, with what it has staged.
pub struct DeleteGitSource(pub GitSourceId);

#[async_trait]
impl Command for DeleteGitSource {
    type Output = GitSource;
    const SERVICE: &'static str = SERVICE;
    const ACTION: &'static str = "git_source.delete";
    const RIGHT: Option<Right> = Some(Right::BlueprintsWrite);

    async fn run(&self, write: &mut Write<'_>) -> Result<Change<GitSource>> {
        let source = take(write, self.0).await?;
        write.honour_if_match(source.record.revision)?;
        let followers = sqlx::query_scalar(
            "SELECT blueprints.namespace || '/' || blueprints.name
             FROM live_blueprints AS live
             JOIN blueprints USING (id)
             LEFT JOIN staged_blueprints AS staged ON staged.id = staged_id
             WHERE live.account_id = $2 AND live.source = 'git'
                 AND coalesce(git_source_id = $1, NOT chosen AND blueprints.namespace = $3)
             ORDER BY 1
             LIMIT 20",
        );
        // One whose file is gone may yet have to be stopped by a poll.
        let followers =
            followers.bind(self.0).bind(source.record.account_id).bind(&source.namespace);
        let followers: Vec<String> = followers.fetch_all(&mut *write.tx).await?;
        if !followers.is_empty() {
            let message = format!("live blueprints run from it: {}", followers.join(", "));
            let remedy = "Remove them, or take them out of its `names`.";
            return Err(Problem::new(Code::InUse, message).remedy(remedy).into());
        }
        let delete = sqlx::query("DELETE FROM git_sources WHERE id = $1");
        delete.bind(self.0).execute(&mut *write.tx).await?;
        let url = source.url.clone();
        Ok(Change::new(source.record.account_id, self.0, source).noting(url))
    }
}
