//! Finds the faults of a commit that only the server can see, before any of it is staged.

use std::{collections::HashMap, sync::Arc};

use keelson_access::{Caller, Request, Write, WriteOptions};
use keelson_model::{Code, live::Source, scope::glob_matches, source::GitSource};
use keelson_planner::kind::Fields;
use keelson_store::{Error, JsonText, Result, new_id};
use serde_json::Value;

use crate::{
    Place, Ticker, admit,
    order::{Order, Terms},
    sources::{BootList, files::Entry},
};

/// Rehearses each changed entry that would run. A collision is no fault: that entry is skipped.
pub(super) async fn first_fault(
    Ticker { access, targets, .. }: &Ticker,
    (source, actor): (&GitSource, Arc<Caller>),
    entries: &[Entry],
) -> Result<Option<String>> {
    let account = source.record.account_id;
    let mut request = Request::new(new_id(), actor, source.id.to_string());
    access.choose_account(&mut request, account).await?;
    let mut conn = access.db.read().await?;
    let list = BootList::of(&mut conn, account).await?;
    let staged = sqlx::query_as(
        "SELECT name, definition FROM staged_blueprints WHERE git_source_id = $1 AND namespace = $2",
    );
    let staged: Vec<(String, JsonText<Value>)> =
        staged.bind(source.id).bind(&source.namespace).fetch_all(&mut *conn).await?;
    drop(conn);
    let staged: HashMap<_, _> = staged.into_iter().map(|(name, json)| (name, json.0)).collect();

    for Entry { file, name, definition, .. } in entries {
        let Some(definition) = definition.as_ref().filter(|new| staged.get(name) != Some(new))
        else {
            continue;
        };
        let place = Place::new(&request, &source.namespace, name)?;
        // It is rolled back as it is dropped.
        let mut tx = access.db.begin().await?;
        let running = place.take_turn(&mut tx).await?;
        let variables = match running.as_ref().filter(|running| running.chosen) {
            Some(chosen) if chosen.source != Source::Git => continue,
            Some(chosen) => match chosen.variables_for(&access.vault, source.actor_id) {
                Err(Error::Refused(_)) => continue,
                variables => variables?,
            },
            None if list.selects(&place.label()) => Fields::new(),
            None if source.names.iter().any(|glob| glob_matches(glob, name)) => Fields::new(),
            None => continue,
        };
        let terms =
            Terms { variables, owner: None, source: Source::Git, chosen: false, staged: None };
        let order = Order { place, definition: definition.clone(), terms };
        let (caller, vault, options) = (&*request.caller, &access.vault, &WriteOptions::default());
        let mut write = Write { tx, request: &request, caller, vault, options };
        match admit::admit(&mut write, targets, &order, running.as_ref()).await {
            Err(Error::Refused(problem)) if problem.is(Code::ValidationFailed) => {
                return Ok(Some(format!("{}: {problem}", file.as_deref().unwrap_or(name))));
            }
            Ok(_) | Err(Error::Refused(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
