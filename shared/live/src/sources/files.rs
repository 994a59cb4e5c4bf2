//! Stages the files of a folder or of a commit.

use std::path::Path;

use keelson_blueprints::live as blueprint;
use keelson_model::{
    Fault, Problem,
    id::{AccountId, GitSourceId, StagedId, TokenId},
    live::Source,
    name, storable,
};
use keelson_planner::document;
use keelson_store::{Result, Tx, new_id, to_json};
use serde_json::Value;

/// The most files that one source may have.
pub(super) const MOST_FILES: usize = 5_000;

/// Whether a file of this name is taken for a blueprint.
pub(super) fn is_blueprint(file_name: &str) -> bool {
    let extension = Path::new(file_name).extension().unwrap_or_default();
    let known = ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    known && !file_name.starts_with('.')
}

/// One file, or one upload.
pub(super) struct Entry {
    pub file: Option<String>,
    pub namespace: String,
    pub name: String,
    pub owner: Option<String>,
    pub definition: Option<Value>,
    /// What is wrong with the file, and where.
    pub problem: Option<String>,
}

impl Entry {
    /// It goes by its file's name, unless it says otherwise.
    pub fn read(file: &str, bytes: &[u8]) -> Self {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut entry = Self {
            file: Some(file.into()),
            namespace: name::DEFAULT_NAMESPACE.into(),
            name: stem,
            owner: None,
            definition: None,
            problem: None,
        };
        let faults = entry.fill(bytes).err();
        entry.problem = faults
            .map(|faults| storable::message(&format!("{file}: {}", Problem::invalid(faults))));
        entry
    }

    fn fill(&mut self, bytes: &[u8]) -> Result<(), Vec<Fault>> {
        let text = Value::from(document::decode(bytes).map_err(|fault| vec![fault])?);
        let definition = blueprint::read(&text)?;
        self.name = definition.name().unwrap_or(&self.name).to_owned();
        self.namespace = definition.namespace().unwrap_or(&self.namespace).to_owned();
        let misnamed =
            |why| format!("the file's name will not do as the blueprint's ({why}); add `name:`");
        name::check(&self.name).map_err(|why| vec![Fault::new("", misnamed(why))])?;
        self.definition = Some(text);
        Ok(())
    }
}

/// Whose entries they are.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub account: AccountId,
    pub actor: TokenId,
    pub source: Source,
    pub git: Option<GitSourceId>,
}

/// Stages one entry. Without a definition, it keeps the last good one.
pub(super) async fn stage(tx: &mut Tx, origin: Origin, entry: &Entry) -> Result<StagedId> {
    let staged = sqlx::query_scalar(
        "INSERT INTO staged_blueprints AS old (
             id, account_id, namespace, name, source, git_source_id, file, owner, actor_id, problem,
             definition
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11::json)
         ON CONFLICT ON CONSTRAINT staged_blueprints_once_a_source DO UPDATE
         SET file = $7, owner = $8, actor_id = $9, problem = $10,
             definition = coalesce($11::json, old.definition),
             (revision, updated_at) = (
                 SELECT old.revision + differs::int, CASE WHEN differs THEN now() ELSE old.updated_at END
                 FROM (SELECT (coalesce($11, old.definition::text), $8, $9)
                     IS DISTINCT FROM (old.definition::text, old.owner, old.actor_id)) AS new (differs)
             )
         RETURNING id",
    )
    .bind(new_id::<StagedId>())
    .bind(origin.account)
    .bind(&entry.namespace)
    .bind(&entry.name)
    .bind(origin.source)
    .bind(origin.git)
    .bind(&entry.file)
    .bind(&entry.owner)
    .bind(origin.actor)
    .bind(&entry.problem)
    .bind(entry.definition.as_ref().map(to_json).transpose()?);
    Ok(staged.fetch_one(&mut **tx).await?)
}

/// Makes `entries` all that their source offers.
pub(super) async fn replace(tx: &mut Tx, origin: Origin, entries: &[Entry]) -> Result<()> {
    let mut kept = Vec::with_capacity(entries.len());
    for entry in entries {
        kept.push(stage(tx, origin, entry).await?);
    }
    let prune = sqlx::query(
        "DELETE FROM staged_blueprints
         WHERE account_id = $1 AND source = $2 AND git_source_id IS NOT DISTINCT FROM $3
             AND id NOT IN (SELECT unnest($4))",
    );
    let prune = prune.bind(origin.account).bind(origin.source).bind(origin.git).bind(kept);
    prune.execute(&mut **tx).await?;
    Ok(())
}

/// Keeps the first of the entries that share a name, and notes the others as its problem.
pub(super) fn without_twins(mut entries: Vec<Entry>) -> Vec<Entry> {
    fn order(entry: &Entry) -> (&str, &str, bool, &Option<String>) {
        (&entry.namespace, &entry.name, entry.definition.is_none(), &entry.file)
    }
    entries.sort_by(|one, other| order(one).cmp(&order(other)));
    entries.dedup_by(|later, first| {
        let twins = (&later.namespace, &later.name) == (&first.namespace, &first.name);
        if let (true, Some(one), Some(other)) = (twins, &first.file, &later.file) {
            let name = &first.name;
            first.problem = Some(format!("{one} and {other} are both called `{name}`; rename one"));
        }
        twins
    });
    entries
}
