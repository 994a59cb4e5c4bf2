//! Makes a resource exactly once.
//!
//! The intent is committed before the call. An attempt that finds an earlier intent looks before
//! it acts, takes only what carries its own mark, and never sends a create that might make a copy.

use keelson_connections::Opened;
use keelson_engine::{Failure, Intent};
use keelson_model::name::excerpt;
use keelson_planner::{Value, kind::Fields, state::Mapped, step::Desired};
use keelson_providers::{Lookup, ProviderError, Remote};

use super::change::Carrying;
use crate::{
    claims,
    outside::{Outside, failure},
    state::{self, Edit},
};

impl Carrying<'_> {
    pub(super) async fn create(&mut self, desired: &Desired, spec: &Value) -> Result<(), Failure> {
        let located = &self.task.located;
        let connection = self.open(located.connection).await?;
        let way = (desired.kind.as_str(), connection.as_ref());
        let mut outside =
            Outside::new(self.clients, way, located.new_id, desired.timeout_seconds)?.sending(spec);
        outside.call.seed = self.task.seed.as_ref();
        let fields = spec.known_fields();

        // Read first, so that nothing can fail between the create and its record.
        let predecessor = self.predecessor().await?;
        let (remote, outcome) = match (&self.step.adopted_id, &connection) {
            (Some(external_id), _) => (adopt(&outside, external_id, &fields).await?, Ok(())),
            (None, Some(connection)) => self.create_outside(&outside, connection, &fields).await?,
            (None, None) => {
                let made = outside.ask(outside.kind.create(outside.call, &fields)).await;
                (made.map_err(failure)?, Ok(()))
            }
        };
        let Remote { external_id, spec: made, attributes, memo } = remote;
        let mapped =
            desired.record(outside.kind, located.new_id, spec, &external_id, &made, &attributes);
        let mapped = mapped.with_memo(memo);
        if let Some((retired_as, old)) = located.step.retired_as.as_ref().zip(predecessor) {
            self.retire(retired_as, &old, &mapped);
        } else if located.old.is_some() {
            // The resource that this name stood for is gone: replaced, or deleted outside.
            self.edit(Edit::Remove);
        }
        // Since an earlier attempt, this may have been abandoned, and imported by somebody else.
        let taken_over = self.step.earlier_intent == Some(Intent::MustResolve);
        self.put(&mapped, taken_over)?;
        outcome
    }

    /// Fails a retry of a create that left a part of its resource in state, and would make another.
    async fn check_nothing_is_left(&self) -> Result<(), Failure> {
        let (blueprint, id) = (self.task.owner.blueprint, self.task.located.new_id);
        if self.step.lease.epoch > 1
            && state::is_mapped(&mut *self.access.db.read().await?, blueprint, Some(id)).await?
        {
            let message = "an earlier attempt made a part of it; plan again, which replaces it";
            return Err(Failure::fatal("resource_changed", message));
        }
        Ok(())
    }

    /// Fails a replace before its delete, if its create is already bound to fail.
    pub(super) async fn check_way_is_clear(
        &self,
        before: &Mapped,
        desired: &Desired,
        spec: &Value,
    ) -> Result<(), Failure> {
        let located = &self.task.located;
        let Some(connection) = self.open(located.connection).await? else { return Ok(()) };
        let way = (desired.kind.as_str(), Some(&connection));
        let outside =
            Outside::new(self.clients, way, located.new_id, desired.timeout_seconds)?.sending(spec);
        let fields = spec.known_fields();
        outside.ask(outside.kind.permit(outside.call, &fields)).await.map_err(failure)?;
        let old = before.spec.known_fields();
        outside.ask(outside.kind.rehearse(outside.call, &old, &fields)).await.map_err(failure)?;
        let identity = outside.kind.identity(&fields, None);
        let Some(identity) = identity.filter(|new| before.identity.as_ref() != Some(new)) else {
            return Ok(());
        };
        claims::require_free(
            &mut *self.access.db.read().await?,
            self.task.owner,
            &connection.realm,
            &identity,
        )
        .await?;
        match outside.ask(outside.kind.look_up(outside.call, &fields)).await.map_err(failure)? {
            Lookup::Taken { external_id } | Lookup::Unmarked { external_id } => {
                Err(failure(taken(&external_id)))
            }
            _ => Ok(()),
        }
    }

    /// Gives the resource, with a failure if only a part of it was made.
    async fn create_outside(
        &mut self,
        outside: &Outside<'_>,
        connection: &Opened,
        spec: &Fields,
    ) -> Result<(Remote, Result<(), Failure>), Failure> {
        self.check_nothing_is_left().await?;
        let look_up = || outside.ask(outside.kind.look_up(outside.call, spec));
        let tried_before = self.step.earlier_intent == Some(Intent::MustResolve);
        if tried_before {
            match look_up().await.map_err(failure)? {
                Lookup::Ours(remote) => return Ok((remote, Ok(()))),
                Lookup::Free => {}
                Lookup::Unmarked { external_id } => return Err(unmarked(&external_id)),
                Lookup::Unknowable => {
                    return Err(outcome_unknown("an interruption or a restore lost its result"));
                }
                Lookup::Taken { external_id } => {
                    return Err(self.came_to_nothing(taken(&external_id)));
                }
            }
        }

        let mut tx = self.step.intend(Intent::MustResolve).await?;
        // Even with no identity yet, a claim keeps the connection from being deleted meanwhile.
        let identity = outside
            .kind
            .identity(spec, None)
            .unwrap_or_else(|| outside.call.resource_id.to_string());
        let place = (connection.endpoint.id, &*connection.realm);
        claims::stake(
            &mut tx,
            self.task.owner,
            &self.task.located.step.logical_name,
            place,
            &identity,
        )
        .await?;
        tx.commit().await?;

        match outside.ask(outside.kind.create(outside.call, spec)).await {
            Ok(remote) => Ok((remote, Ok(()))),
            Err(ProviderError { partial: Some(remote), code, message, .. }) => {
                self.step.settle_intent();
                Ok((*remote, Err(Failure::fatal(code, message))))
            }
            Err(error) if error.in_doubt => match look_up().await {
                Ok(Lookup::Ours(remote)) => Ok((remote, Ok(()))),
                Ok(Lookup::Unmarked { external_id }) => Err(unmarked(&external_id)),
                Ok(Lookup::Unknowable) => Err(outcome_unknown(&error.message)),
                _ => Err(failure(error)),
            },
            // This refusal says nothing about what the earlier attempt did.
            Err(error) if tried_before => Err(failure(error)),
            Err(error) => Err(self.came_to_nothing(error)),
        }
    }

    fn came_to_nothing(&mut self, error: ProviderError) -> Failure {
        self.step.settle_intent();
        self.edit(Edit::ReleaseClaim);
        failure(error)
    }
}

async fn adopt(outside: &Outside<'_>, external_id: &str, spec: &Fields) -> Result<Remote, Failure> {
    let found =
        outside.ask(outside.kind.fetch(outside.call, external_id, spec)).await.map_err(failure)?;
    found.ok_or_else(|| {
        Failure::fatal(
            "not_found",
            format!("there is nothing to adopt with the ID `{}`", excerpt(external_id)),
        )
    })
}

fn taken(external_id: &str) -> ProviderError {
    let message = format!("somebody else made `{}` first; import it", excerpt(external_id));
    ProviderError::fatal("already_exists", message)
}

fn unmarked(external_id: &str) -> Failure {
    let message = format!(
        "`{}` exists without Keelson's mark, so it may be this create's or somebody else's; look \
         in the outside system, then adopt or abandon",
        excerpt(external_id)
    );
    Failure::fatal("outcome_unknown", message)
}

fn outcome_unknown(cause: &str) -> Failure {
    let message = format!(
        "the create may or may not have happened ({cause}), and it can be neither looked up nor \
         safely sent again; look in the outside system, then adopt, confirm_absent or abandon"
    );
    Failure::fatal("outcome_unknown", message)
}
