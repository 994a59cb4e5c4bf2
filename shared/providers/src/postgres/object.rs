//! What one kind of PostgreSQL object has to supply.

use async_trait::async_trait;
use keelson_model::{Fault, resource::KindInfo};
use keelson_planner::kind::Fields;
use serde::{Deserialize, de::DeserializeOwned};

use super::{guard::Touch, names::identifier, session::Session};
use crate::{ProviderError, spec};

/// An object as the catalog has it.
#[derive(Deserialize)]
pub(crate) struct Observed {
    /// Its comment, which may be our mark.
    pub(super) comment: Option<String>,
    /// Every spec field and attribute that can be read, by name.
    #[serde(flatten)]
    pub(super) fields: Fields,
}

/// Implemented by a kind's spec. Functions that take [`Fields`] must cope with missing ones.
#[async_trait]
pub(crate) trait Object: DeserializeOwned + Send + Sync + 'static {
    /// What the object is called in messages.
    const NOUN: &str;
    /// The fields that say which object is meant, in the order of its external ID.
    const ADDRESS: &[&str];
    /// The form of its external ID, for messages.
    const ID_FORM: &str;
    /// Whether a create is harmless when the object is already there.
    const REPEATABLE: bool = false;

    /// Whether a repeatable create of `spec` would take away something that `found` has.
    fn displaces(_spec: &Fields, _found: &Observed) -> bool {
        false
    }

    /// The declaration. The connection type and the address's fields are added to it.
    fn declare() -> KindInfo;

    /// Faults that the schema cannot express.
    fn check(spec: &Fields) -> Vec<Fault>;

    /// Rewrites fields into the spelling that [`observe`](Self::observe) gives.
    fn normalize(_spec: &mut Fields) {}

    /// All that `spec` names or asks for, for the guard to judge.
    fn touches(spec: &Fields) -> Vec<Touch<'_>>;

    /// The parts of the external ID.
    fn address(spec: &Fields) -> Option<Vec<&str>> {
        Self::ADDRESS.iter().map(|field| spec::text(spec, field)).collect()
    }

    /// The inverse of [`address`](Self::address).
    fn locate(parts: Vec<String>) -> Option<Fields> {
        let fields = Self::ADDRESS.iter().map(|&field| field.to_owned());
        (parts.len() == fields.len())
            .then(|| fields.zip(parts.into_iter().map(Into::into)).collect())
    }

    /// The object in words.
    fn describe(spec: &Fields) -> Option<String> {
        let object = format!("{} {}", Self::NOUN, identifier(spec::text(spec, "name")?));
        Some(match Self::home(spec) {
            Some(database) => format!("{object} in database {}", identifier(database)),
            None => object,
        })
    }

    /// The database to work in; `None` for an object that belongs to the whole server.
    fn home(spec: &Fields) -> Option<&str> {
        spec::text(spec, "database")
    }

    /// Refuses, as early as planning, what an apply could not do. The session is not at home.
    async fn vet(_session: &mut Session<'_>, _spec: &Fields) -> Result<(), ProviderError> {
        Ok(())
    }

    /// Reads the object that `spec` addresses.
    async fn observe(
        session: &mut Session<'_>,
        spec: &Fields,
    ) -> Result<Option<Observed>, ProviderError>;

    /// Makes the object, and in the same transaction marks it with [`Session::mark_on`].
    async fn create(&self, session: &mut Session<'_>) -> Result<(), ProviderError>;

    /// Removes what an interrupted create left, once it is clear that it will never finish.
    async fn abandon(_session: &mut Session<'_>) -> Result<(), ProviderError> {
        Ok(())
    }

    /// Changes the object to match `self`. `current` is how it stands at this moment.
    async fn update(&self, session: &mut Session<'_>, current: &Self) -> Result<(), ProviderError>;

    /// Drops the object, if it is there.
    async fn delete(&self, session: &mut Session<'_>) -> Result<(), ProviderError>;
}

type ToTouch<'a> = fn(&'a str) -> Touch<'a>;

/// A touch for each of the text fields that `spec` has.
pub(super) fn touching<'a, const N: usize>(
    spec: &'a Fields,
    fields: [(&str, ToTouch<'a>); N],
) -> Vec<Touch<'a>> {
    fields.into_iter().filter_map(|(field, touch)| spec::text(spec, field).map(touch)).collect()
}

/// The value that is `wanted`, if there is one and it is not the `current` one.
pub(super) fn changed<'a>(wanted: &'a Option<String>, current: &Option<String>) -> Option<&'a str> {
    wanted.as_deref().filter(|_| wanted != current)
}
