//! Expands a definition for a plan, with the outputs of the other blueprints that it reads.

use std::collections::{BTreeMap, HashMap};

use keelson_access::{Caller, Vault};
use keelson_model::{Problem, id::BlueprintId, plan::NewPlan, scope::Right};
use keelson_planner::{Expansion, Value, definition::Mention, upstream::Upstreams};
use keelson_store::{Error, Result, off_thread};
use sqlx::PgConnection;

use crate::{definition, row::Row, state::OUTPUTS};

/// What a plan has read of other blueprints.
#[derive(Default)]
pub(crate) struct Borrowed {
    /// The revision of each one's outputs.
    pub revisions: BTreeMap<BlueprintId, i64>,
    /// Each one's `namespace/name`, and whether a sensitive output of it is used.
    pub labels: BTreeMap<String, bool>,
}

/// Refuses unless `caller` may use what a plan takes from the blueprint `label`. Whoever can put a
/// sensitive value in a blueprint of their own can reveal it there, so that takes the same right.
pub(crate) fn require(caller: &Caller, label: &str, sensitive: bool) -> Result<()> {
    caller.require(Right::BlueprintsRead, label)?;
    if sensitive { caller.require(Right::OutputsReveal, label) } else { Ok(()) }
}

/// Expands `blueprint`'s stored definition as `request` asks, with the permissions of `caller`.
pub(crate) async fn expand(
    conn: &mut PgConnection,
    vault: &Vault,
    (blueprint, sent): (&Row, Option<serde_json::Value>),
    (caller, request): (&Caller, &NewPlan),
) -> Result<(Expansion, Borrowed)> {
    let invalid = |faults| Error::from(definition::invalid(faults));
    let (variables, replace) = (request.variables.clone(), request.replace.clone());
    let (definition, mentions, variables) = off_thread(usize::MAX, move || {
        let definition = definition::check(&sent.unwrap_or_default()).map_err(invalid)?;
        let mentions = definition.upstreams(&variables).map_err(invalid)?;
        Ok((definition, mentions, variables))
    })
    .await?;
    let (upstreams, revisions) = load(conn, vault, blueprint, caller, &mentions).await?;
    let (expansion, labels) = off_thread(usize::MAX, move || {
        let mut expansion = definition.expand_with(&variables, &upstreams).map_err(invalid)?;
        expansion.force_replacement(&replace).map_err(Problem::invalid)?;
        let mut labels: BTreeMap<_, _> = upstreams.keys().map(|key| (key.clone(), false)).collect();
        for (label, key) in expansion.borrowed_outputs() {
            if upstreams.get(label).and_then(|all| all.get(key)).is_some_and(Value::has_sensitive) {
                labels.insert(label.into(), true);
            }
        }
        Ok((expansion, labels))
    })
    .await?;
    labels.iter().try_for_each(|(label, sensitive)| require(caller, label, *sensitive))?;
    Ok((expansion, Borrowed { revisions, labels }))
}

async fn load(
    conn: &mut PgConnection,
    vault: &Vault,
    blueprint: &Row,
    caller: &Caller,
    mentions: &[Mention],
) -> Result<(Upstreams, BTreeMap<BlueprintId, i64>)> {
    let (mut upstreams, mut revisions, mut faults) = (HashMap::new(), BTreeMap::new(), Vec::new());
    for mention in mentions {
        let label = &mention.name;
        // This comes first, so that a refusal does not say whether the blueprint exists.
        require(caller, label, false)?;
        let (namespace, name) = label.split_once('/').unwrap_or_default();
        let found: Option<(BlueprintId, i64, Option<Vec<u8>>)> = sqlx::query_as(
            "SELECT id, outputs_revision, sealed_outputs
             FROM blueprints
             WHERE (account_id, namespace, name) = ($1, $2, $3)",
        )
        .bind(blueprint.account())
        .bind(namespace)
        .bind(name)
        .fetch_optional(&mut *conn)
        .await?;
        let Some((id, revision, sealed)) = found else {
            let message = format!("there is no blueprint {label} in this account; apply it first");
            faults.push(mention.fault(message));
            continue;
        };
        if id == blueprint.id {
            faults.push(mention.fault("a blueprint cannot read its own outputs"));
        }
        let opened = sealed.map(|sealed| vault.unseal(OUTPUTS, blueprint.account(), &sealed));
        let mut outputs: BTreeMap<String, Value> = opened.transpose()?.unwrap_or_default();
        if !caller.may(Right::OutputsReveal, label) {
            // Even a fault could tell something about a value, so it is not there to be tried.
            let hidden = outputs.values_mut().filter(|value| value.has_sensitive());
            hidden.for_each(|value| *value = Value::Unknown.sensitive());
        }
        upstreams.insert(label.clone(), outputs);
        revisions.insert(id, revision);
    }
    if faults.is_empty() {
        Ok((upstreams, revisions))
    } else {
        Err(definition::invalid(faults).into())
    }
}

/// Says which of the blueprints in `then` has other outputs now, if one has.
pub(crate) async fn what_moved(
    conn: &mut PgConnection,
    then: &BTreeMap<BlueprintId, i64>,
) -> Result<Option<String>> {
    if then.is_empty() {
        return Ok(None);
    }
    let now: Vec<(BlueprintId, i64, String)> = sqlx::query_as(
        "SELECT id, outputs_revision, namespace || '/' || name FROM blueprints WHERE id = ANY($1)",
    )
    .bind(Vec::from_iter(then.keys().copied()))
    .fetch_all(conn)
    .await?;
    Ok(then.iter().find_map(|(id, revision)| match now.iter().find(|found| found.0 == *id) {
        None => Some(format!("the blueprint {id}, whose outputs the plan read, has been deleted")),
        Some((_, latest, label)) => (latest != revision)
            .then(|| format!("the outputs of {label} changed after the plan was made")),
    }))
}
