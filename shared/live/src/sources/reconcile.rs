//! Decides which staged blueprints run. What a caller did live always wins.

use std::{sync::Arc, time::Duration};

use keelson_access::{Access, Request, Write, WriteOptions, find_caller, issue};
use keelson_model::{
    Code, Problem,
    id::{AccountId, GitSourceId, StagedId, TokenId},
    live::{LiveStatus, Source},
    review::Gated,
    scope::glob_matches,
    storable,
};
use keelson_planner::kind::Fields;
use keelson_schedules::Targets;
use keelson_store::{JsonText, Result, Tx, new_id};
use serde_json::Value;
use sqlx::PgConnection;

use super::BootList;
use crate::{
    Place, Remove,
    commands::Follow,
    order::{Order, Terms},
    running::Running,
};

/// How long a definition whose rollout failed is left before a poll tries it again.
const AFTER_FAILURE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    Boot,
    Poll(GitSourceId),
}

/// A staged blueprint, without its definition.
#[derive(sqlx::FromRow)]
struct Offer {
    id: StagedId,
    revision: i64,
    source: Source,
    owner: Option<String>,
    actor_id: TokenId,
    /// What is wrong with its file now.
    problem: Option<String>,
    has_definition: bool,
    skipped: Option<String>,
    /// The names that its git source runs.
    names: Vec<String>,
    is_held: bool,
    was_just_tried: bool,
    was_removed: bool,
}

/// What is staged under a name, in order of precedence.
async fn offers(conn: &mut PgConnection, place: &Place) -> Result<Vec<Offer>> {
    let offers = sqlx::query_as(
        "SELECT staged.id, staged.revision, source, owner, staged.actor_id, skipped,
             problem, definition IS NOT NULL AS has_definition,
             coalesce(names, '{}') AS names,
             coalesce(tried_revision = staged.revision AND retry_at IS NULL, false) AS is_held,
             coalesce(tried_revision = staged.revision AND retry_at > now(), false) AS was_just_tried,
             EXISTS (SELECT FROM live_removals
                     WHERE (account_id, namespace, name) = ($1, $2, $3) AND chosen) AS was_removed
         FROM staged_blueprints AS staged
         LEFT JOIN git_sources ON git_sources.id = git_source_id
         WHERE (staged.account_id, staged.namespace, name) = ($1, $2, $3)
         ORDER BY array_position(ARRAY['upload', 'folder', 'git'], source), git_source_id",
    );
    Ok(offers.bind(place.account).bind(&place.namespace).bind(&place.name).fetch_all(conn).await?)
}

impl Offer {
    /// Makes `order` one for this blueprint.
    async fn fill_in(&self, conn: &mut PgConnection, order: &mut Order) -> Result<()> {
        if let Some(problem) = self.problem.as_ref().filter(|_| !self.has_definition) {
            return Err(Problem::new(Code::InvalidState, problem).remedy("Mend that file.").into());
        }
        let staged =
            sqlx::query_as("SELECT definition, revision FROM staged_blueprints WHERE id = $1");
        let staged = staged.bind(self.id).fetch_optional(conn).await?;
        let (JsonText(definition), revision) = staged.ok_or_else(|| Problem::not_found(self.id))?;
        order.definition = definition;
        order.terms.owner = order.terms.owner.take().or_else(|| self.owner.clone());
        (order.terms.source, order.terms.staged) = (self.source, Some((self.id, revision)));
        Ok(())
    }
}

/// Makes `order` one for the blueprint that is staged under its name.
pub(crate) async fn fill_in(conn: &mut PgConnection, order: &mut Order) -> Result<()> {
    let Some(first) = offers(conn, &order.place).await?.into_iter().next() else {
        let message =
            format!("missing field `definition`; nothing is staged as {}", order.place.label());
        return Err(Problem::fault("/definition", message).into());
    };
    first.fill_in(conn, order).await
}

/// Brings the running set in line with what is staged. Returns the names that it looked at.
pub(super) async fn all(
    access: &Access,
    targets: &Targets,
    account: AccountId,
    occasion: Occasion,
) -> Result<Vec<String>> {
    let mut conn = access.db.read().await?;
    let list = BootList::of(&mut conn, account).await?;
    // Those whose file is gone come first, since a renamed file needs the old one's claims.
    let places = sqlx::query_as(
        "SELECT account_id, namespace, name
         FROM (SELECT account_id, namespace, name, true AS is_staged
               FROM staged_blueprints
               WHERE account_id = $1 AND ($2::uuid IS NULL OR git_source_id = $2)
               UNION
               SELECT live.account_id, namespace, name, false
               FROM live_blueprints AS live
               JOIN blueprints USING (id)
               WHERE live.account_id = $1 AND NOT chosen AND ($2::uuid IS NULL OR source = 'git')
                   AND NOT EXISTS (SELECT FROM staged_blueprints WHERE id = staged_id)) AS named
         ORDER BY is_staged, namespace COLLATE \"C\", name COLLATE \"C\"",
    );
    let git = if let Occasion::Poll(source) = occasion { Some(source) } else { None };
    let places: Vec<Place> = places.bind(account).bind(git).fetch_all(&mut *conn).await?;
    drop(conn);
    let pass = Pass { access, targets, list, occasion };
    // All that is to stop does so before anything starts, which may need its claims.
    for starts in [false, true] {
        for place in &places {
            pass.settle(place, starts).await?;
        }
    }
    Ok(places.iter().map(Place::label).collect())
}

struct Pass<'a> {
    access: &'a Access,
    targets: &'a Targets,
    list: BootList,
    occasion: Occasion,
}

/// What is to be done about one name.
enum Deed<'a> {
    Stop,
    Start(&'a Offer, Option<&'a Running>),
}

impl Pass<'_> {
    async fn settle(&self, place: &Place, starts: bool) -> Result<()> {
        let mut tx = self.access.db.begin().await?;
        let running = place.take_turn(&mut tx).await?;
        let offers = offers(&mut tx, place).await?;
        let is_selected = |offer: &&Offer| {
            let by_source = offer.names.iter().any(|glob| glob_matches(glob, &place.name));
            !offer.was_removed && (by_source || self.list.selects(&place.label()))
        };
        let wanted =
            match running.as_ref().filter(|running| running.chosen) {
                // A file that was deleted and has come back has a new ID.
                Some(chosen) => (offers.iter().find(|offer| Some(offer.id) == chosen.staged_id))
                    .or(offers.iter().find(|offer| {
                        (offer.source, offer.actor_id) == (chosen.source, chosen.actor_id)
                    })),
                None => offers.iter().find(is_selected),
            };
        if !starts {
            if wanted.is_none() && running.is_some_and(|running| !running.chosen) {
                let refusal;
                (tx, refusal) = self.attempt(tx, place, Deed::Stop).await?;
                if let Some(why) = refusal {
                    tracing::warn!(blueprint = place.label(), why, "it could not be stopped");
                }
            }
            return tx.commit().await;
        }
        for offer in &offers {
            let skipped = match wanted {
                Some(wanted) if wanted.id == offer.id => match &running {
                    Some(running) if runs(running, offer) => offer.problem.clone(),
                    _ if self.must_wait(running.as_ref(), offer) => continue,
                    running => {
                        let refusal;
                        let deed = Deed::Start(offer, running.as_ref());
                        (tx, refusal) = self.attempt(tx, place, deed).await?;
                        refusal.or_else(|| offer.problem.clone())
                    }
                },
                _ if !is_selected(&offer) => None,
                Some(wanted) => Some(format!("the {} entry takes precedence", wanted.source)),
                None => Some("a live apply of this name takes precedence".into()),
            };
            if skipped != offer.skipped {
                let note = sqlx::query("UPDATE staged_blueprints SET skipped = $2 WHERE id = $1");
                note.bind(offer.id).bind(skipped).execute(&mut *tx).await?;
            }
        }
        tx.commit().await
    }

    fn must_wait(&self, running: Option<&Running>, offer: &Offer) -> bool {
        let is_under_way = running.and_then(Running::applying).is_some();
        offer.is_held || (offer.was_just_tried && (is_under_way || self.occasion != Occasion::Boot))
    }

    /// Does `deed` as whoever it falls to. If that is refused, it undoes it and says why.
    async fn attempt(
        &self,
        mut tx: Tx,
        place: &Place,
        deed: Deed<'_>,
    ) -> Result<(Tx, Option<String>)> {
        let actor =
            if let Deed::Start(offer, _) = deed { offer.actor_id } else { issue::boot_list() };
        let caller = find_caller(&mut tx, actor).await?.map(Arc::new);
        let request = caller.map(|caller| Request::new(new_id(), caller, place.path()));
        let Some(request) = request.and_then(|request| request.narrowed_to(place.account)) else {
            return Ok((tx, Some(format!("the token {actor}, which staged it, has ended"))));
        };
        let before = tx.savepoint().await?;
        let (caller, vault, options) =
            (&*request.caller, &self.access.vault, &WriteOptions::default());
        let mut write = Write { tx, request: &request, caller, vault, options };
        let outcome = match deed {
            Deed::Stop => {
                write.nest(&Remove { place: place.clone(), destroy: false }).await.map(|_| None)
            }
            Deed::Start(offer, running) => self.start(&mut write, place, offer, running).await,
        };
        match outcome {
            Ok(held) => Ok((write.tx, held)),
            Err(error) if error.is_passing() => Err(error),
            Err(error) => {
                write.tx.roll_back_to(before).await?;
                Ok((write.tx, Some(storable::message(&error.into_problem().to_string()))))
            }
        }
    }

    /// Says so if it is held for review.
    async fn start(
        &self,
        write: &mut Write<'_>,
        place: &Place,
        offer: &Offer,
        running: Option<&Running>,
    ) -> Result<Option<String>> {
        let chosen = running.filter(|running| running.chosen);
        let terms = Terms {
            variables: chosen.map_or(Ok(Fields::new()), |chosen| {
                chosen.variables_for(write.vault, offer.actor_id)
            })?,
            owner: None,
            source: offer.source,
            chosen: chosen.is_some(),
            staged: None,
        };
        let mut order = Order { place: place.clone(), definition: Value::Null, terms };
        offer.fill_in(&mut write.tx, &mut order).await?;
        let (held, retry) = match write.nest(&Follow(&order, running, self.targets)).await? {
            Gated::Held(packet) => {
                let again = "`keelson live start` asks again if that has ended";
                (Some(format!("it was held for review as {}; {again}", packet.id)), None)
            }
            Gated::Started(live) if live.status != LiveStatus::Applying => return Ok(None),
            Gated::Started(_) => (None, Some(AFTER_FAILURE.as_secs_f64())),
        };
        let tried = sqlx::query(
            "UPDATE staged_blueprints
             SET tried_revision = $2, retry_at = now() + make_interval(secs => $3)
             WHERE id = $1",
        );
        tried.bind(offer.id).bind(offer.revision).bind(retry).execute(&mut *write.tx).await?;
        Ok(held)
    }
}

fn runs(running: &Running, offer: &Offer) -> bool {
    running.started
        && running.staged_id.zip(running.staged_revision) == Some((offer.id, offer.revision))
}
