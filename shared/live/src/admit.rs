//! Takes an order: stores its definition, reserves its claims, and starts it or has it rolled out.
//!
//! Everything here needs the name's turn.

use keelson_access::Write;
use keelson_blueprints::{
    CreateBlueprint, driven,
    live::{self as blueprint, Preview},
};
use keelson_model::{
    Code, Problem,
    blueprint::NewBlueprint,
    id::{BlueprintId, RevisionId},
    live::Detached,
};
use keelson_schedules::Targets;
use keelson_store::{JsonText, Result};

use crate::{
    Place, VARIABLES, lanes,
    order::{Order, Terms},
    running::Running,
};

/// An order that has passed every check that needs no outside call.
pub(crate) struct Admitted {
    pub blueprint: BlueprintId,
    pub revision: RevisionId,
    pub preview: Preview,
}

/// Checks `order`, and stores what must be there before anything is made. What runs is unchanged.
pub(crate) async fn admit(
    write: &mut Write<'_>,
    targets: &Targets,
    order: &Order,
    running: Option<&Running>,
) -> Result<Admitted> {
    let Order { place, definition, terms } = order;
    if let Some(operation) = running.and_then(Running::applying) {
        let message = format!("{} is being applied by {operation}", place.label());
        let remedy = "Wait for that operation to end, or cancel it; then apply again.";
        let problem = Problem::new(Code::BlueprintLocked, message).remedy(remedy);
        return Err(problem.detail("operation_id", operation).into());
    }
    let left_behind = forget_removal(write, place).await?;
    let name = (place.namespace.as_str(), place.name.as_str());
    let existing = blueprint::named(&mut write.tx, place.account, name).await?;
    let (id, revision) = match existing {
        Some(_) if running.is_none() && !terms.chosen => {
            let message = format!(
                "{} exists and is not live; rename the file, or take it over with `keelson live start`",
                place.label()
            );
            return Err(Problem::new(Code::AlreadyExists, message).into());
        }
        Some((id, _)) => {
            blueprint::require_unlocked(&mut write.tx, place.account, id).await?;
            (id, driven::revise(write, id, definition).await?)
        }
        None => {
            let new = NewBlueprint {
                name: place.name.clone(),
                namespace: Some(place.namespace.clone()),
                owner: terms.owner.clone(),
                definition: definition.clone(),
            };
            let made = write.nest(&CreateBlueprint::new(new).await?).await?;
            (made.id, made.definition_revision_id)
        }
    };

    let mut preview = Preview::new(write, id, (revision, &terms.variables)).await?;
    if existing.is_none() && !left_behind.is_empty() {
        preview.take_back(write, &left_behind).await?;
    }
    if let Some(lost) = preview.first_loss().filter(|_| running.is_none()) {
        let message = format!(
            "{} exists and is not live, and this definition would delete its `{lost}`",
            place.label()
        );
        let remedy = "Choose another name, or see that through with `keelson apply` first.";
        return Err(Problem::new(Code::AlreadyExists, message).remedy(remedy).into());
    }
    preview.check(&mut write.tx, write.caller).await?;
    lanes::reserve(write, targets, id, &preview).await?;

    let admitted = Admitted { blueprint: id, revision, preview };
    match running {
        Some(running) => running.raise_revision(&mut write.tx).await?,
        None => {
            enrol(write, &admitted, terms, false).await?;
            if existing.is_some() {
                let note =
                    sqlx::query("UPDATE live_blueprints SET was_ordinary = true WHERE id = $1");
                note.bind(id).execute(&mut *write.tx).await?;
            }
        }
    }
    Ok(admitted)
}

/// Makes the admitted definition the one that runs. State must be as that definition wants it.
pub(crate) async fn start(
    write: &mut Write<'_>,
    targets: &Targets,
    admitted: &Admitted,
    terms: &Terms,
) -> Result<()> {
    enrol(write, admitted, terms, true).await?;
    lanes::replace(write, targets, admitted.blueprint, &admitted.preview).await?;
    if let Some((staged, _)) = terms.staged {
        let started = sqlx::query(
            "UPDATE staged_blueprints SET skipped = NULL, tried_revision = NULL WHERE id = $1",
        );
        started.bind(staged).execute(&mut *write.tx).await?;
    }
    Ok(())
}

async fn enrol(
    write: &mut Write<'_>,
    Admitted { blueprint: id, revision, preview }: &Admitted,
    terms: &Terms,
    started: bool,
) -> Result<()> {
    let (account, (staged, staged_revision)) = (write.request.account()?, terms.staged.unzip());
    blueprint::set_running(&mut write.tx, *id, Some(*revision), terms.owner.as_deref()).await?;
    sqlx::query(
        "INSERT INTO live_blueprints (
             id, account_id, actor_id, source, chosen, staged_id, staged_revision,
             started, repair_drift, sealed_variables
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         ON CONFLICT (id) DO UPDATE
         SET actor_id = $3, source = $4, chosen = $5, staged_id = $6, staged_revision = $7,
             started = $8, repair_drift = $9, sealed_variables = $10, updated_at = now()",
    )
    .bind(id)
    .bind(account)
    .bind(write.caller.id)
    .bind(terms.source)
    .bind(terms.chosen)
    .bind(staged)
    .bind(staged_revision)
    .bind(started)
    .bind(preview.repairs_drift()?)
    .bind(write.vault.seal(VARIABLES, account, &terms.variables)?)
    .execute(&mut *write.tx)
    .await?;
    Ok(())
}

/// Returns what the last removal of this name left unmanaged.
async fn forget_removal(write: &mut Write<'_>, place: &Place) -> Result<Vec<Detached>> {
    let forget = sqlx::query_scalar(
        "DELETE FROM live_removals
         WHERE (account_id, namespace, name) = ($1, $2, $3)
         RETURNING detached",
    );
    let forget = forget.bind(place.account).bind(&place.namespace).bind(&place.name);
    let detached: Option<JsonText<_>> = forget.fetch_optional(&mut *write.tx).await?;
    Ok(detached.map(|json| json.0).unwrap_or_default())
}
