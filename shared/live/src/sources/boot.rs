//! What a scheduler does as it starts: it stages the folder, and runs what the boot list selects.

use std::{collections::HashMap, fs, io::Read, path::Path, str::FromStr};

use keelson_access::{Access, accounts, issue};
use keelson_model::{
    account::DEFAULT_ACCOUNT,
    id::AccountId,
    limits,
    live::Source,
    name::{self, DEFAULT_NAMESPACE},
    scope::glob_matches,
};
use keelson_schedules::Targets;
use keelson_store::Result;
use sqlx::PgConnection;

use super::{
    files::{self, Entry, MOST_FILES, Origin},
    reconcile::{self, Occasion},
};

/// The staged blueprints of the default account that are to run, as `namespace/name` globs.
#[derive(Clone, Default)]
pub struct BootList(Vec<String>);

impl FromStr for BootList {
    type Err = String;

    /// Reads `name`, `namespace/name` and `*`, separated by commas or spaces.
    fn from_str(text: &str) -> Result<Self, String> {
        let read = |item: &str| {
            let (namespace, name) = match item.split_once('/') {
                None if item == "*" => ("*", "*"),
                split => split.unwrap_or((DEFAULT_NAMESPACE, item)),
            };
            check_glob(namespace).and(check_glob(name)).map(|()| format!("{namespace}/{name}"))
        };
        let items = text.split(|c: char| c == ',' || c.is_whitespace());
        items.filter(|item| !item.is_empty()).map(read).collect::<Result<_, _>>().map(Self)
    }
}

/// Checks a name in which `*` may stand for anything.
pub(super) fn check_glob(glob: &str) -> Result<(), String> {
    name::check(&glob.replace('*', "x")).map_err(|_| {
        format!(
            "`{}` is not a name: use a-z, 0-9, - and _, and * for anything",
            name::excerpt(glob)
        )
    })
}

impl BootList {
    /// The stored list, as far as it is about `account`.
    pub(super) async fn of(conn: &mut PgConnection, account: AccountId) -> Result<Self> {
        let list =
            sqlx::query_scalar("SELECT names FROM boot_list, accounts WHERE id = $1 AND name = $2");
        let list = list.bind(account).bind(DEFAULT_ACCOUNT).fetch_optional(conn).await?;
        Ok(Self(list.unwrap_or_default()))
    }

    pub(super) fn selects(&self, label: &str) -> bool {
        self.0.iter().any(|glob| glob_matches(glob, label))
    }
}

/// The files of the blueprint folder, as they were at start.
#[derive(Default)]
pub struct Folder(Vec<(String, Vec<u8>)>);

impl Folder {
    /// Fails if any file cannot be read, since one that is left out would be stopped.
    pub fn read(folder: &Path) -> Result<Self, String> {
        let failed = |path: &Path, error| format!("cannot read {}: {error}", path.display());
        let mut files = Vec::new();
        for entry in fs::read_dir(folder).map_err(|error| failed(folder, error))? {
            let path = entry.map_err(|error| failed(folder, error))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if !files::is_blueprint(&name) || path.is_dir() {
                continue;
            }
            if files.len() == MOST_FILES {
                return Err(format!("{} has over {MOST_FILES} blueprints", folder.display()));
            }
            // One byte past the limit is enough to be refused for it.
            let (mut bytes, most) = (Vec::new(), limits::BODY_BYTES as u64 + 1);
            let read =
                fs::File::open(&path).and_then(|file| file.take(most).read_to_end(&mut bytes));
            read.map_err(|error| failed(&path, error))?;
            files.push((name, bytes));
        }
        Ok(Self(files))
    }
}

/// Safe to repeat, and for several schedulers to do at once.
pub async fn boot(
    access: &Access,
    targets: &Targets,
    folder: &Folder,
    list: &BootList,
) -> Result<()> {
    let mut entries: Vec<_> =
        folder.0.iter().map(|(file, bytes)| Entry::read(file, bytes)).collect();
    let mut tx = access.db.begin().await?;
    // This also keeps other schedulers out until the folder is staged.
    sqlx::query("UPDATE boot_list SET names = $1").bind(&list.0).execute(&mut *tx).await?;
    let Some(account) = accounts::named(&mut tx, DEFAULT_ACCOUNT).await?.map(|found| found.id)
    else {
        if !list.0.is_empty() {
            tracing::warn!(
                "no blueprint was started; make the account with `keelson admin create-account \
                 {DEFAULT_ACCOUNT}`, and start again"
            );
        }
        return tx.commit().await;
    };

    // A file that no longer parses cannot say its name, so it keeps the one that it had.
    let known = sqlx::query_as(
        "SELECT file, namespace, name FROM staged_blueprints WHERE account_id = $1 AND source = $2",
    );
    let known: Vec<(String, String, String)> =
        known.bind(account).bind(Source::Folder).fetch_all(&mut *tx).await?;
    let mut known: HashMap<_, _> = known.into_iter().map(|row| (row.0, (row.1, row.2))).collect();
    for entry in entries.iter_mut().filter(|entry| entry.definition.is_none()) {
        if let Some(was) = entry.file.as_ref().and_then(|file| known.remove(file)) {
            (entry.namespace, entry.name) = was;
        }
    }
    let entries = files::without_twins(entries);
    for problem in entries.iter().filter_map(|entry| entry.problem.as_ref()) {
        tracing::warn!(problem, "a file in the blueprint folder has a fault");
    }
    let origin = Origin { account, actor: issue::boot_list(), source: Source::Folder, git: None };
    files::replace(&mut tx, origin, &entries).await?;
    tx.commit().await?;

    let labels = reconcile::all(access, targets, account, Occasion::Boot).await?;
    for glob in list.0.iter().filter(|glob| !labels.iter().any(|label| glob_matches(glob, label))) {
        tracing::warn!(name = glob, "KEELSON_BLUEPRINT_NAMES names nothing that is staged");
    }
    if list.0.is_empty() && !entries.is_empty() {
        tracing::warn!("the folder is staged, and none of it runs; set KEELSON_BLUEPRINT_NAMES");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_name_is_in_the_default_namespace_and_a_lone_star_is_everything() {
        let list: BootList = " shop, edge/*\npr-* ,".parse().unwrap();
        let labels = ["default/shop", "edge/shop", "default/pr-7", "other/shop", "other/pr-7"];
        assert_eq!(labels.map(|label| list.selects(label)), [true, true, true, false, false]);
        assert!("*".parse::<BootList>().unwrap().selects("other/shop"));
        assert!("Shop".parse::<BootList>().err().unwrap().contains("`Shop` is not a name"));
    }
}
