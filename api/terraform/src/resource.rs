//! How a resource type is described: its routes and its attributes.

use keelson_model::id::{AccountId, Id};

use crate::{
    api::parameter,
    field::{Field, computed, constant, defaulted},
    kind::{
        IdCheck,
        Kind::{self, List, Number, Object, Reference, Text},
        id,
    },
    schema::Schema,
};

/// How a change that needs no replacement is made.
#[derive(Clone, Copy)]
pub enum Update {
    /// `PUT` to the resource, with the arguments that are not fixed.
    Put,
    /// The same, as a `POST` to this path under the resource.
    Post(&'static str),
    /// The create again, which takes the earlier one's place.
    Repeat,
}

/// How a resource is destroyed.
#[derive(Clone, Copy)]
pub enum Removal {
    Delete,
    /// `POST` to this path under the resource.
    Post(&'static str),
    /// It cannot be, for this reason, so it only leaves the state.
    Never(&'static str),
}

/// A resource type.
pub struct Resource {
    pub name: &'static str,
    pub about: &'static str,
    /// Where to create one. `{name}` stands for an argument.
    pub collection: &'static str,
    pub id: IdCheck,
    /// Its own attributes. Every resource also has those in [`RECORD`].
    pub fields: &'static [Field],
    pub update: Update,
    pub removal: Removal,
    /// It has a review packet, and a change after that has been executed replaces it.
    pub reviewed: bool,
    /// An operation follows each write, and the reply has its `operation_status`.
    pub settles: bool,
    /// The statuses in which it counts as deleted.
    pub gone: &'static [&'static str],
    /// The statuses in which it is past undoing, and only leaves the state.
    pub history: &'static [&'static str],
    /// An attribute that is read apart, and the path under the resource that has it.
    pub detail: Option<(&'static str, &'static str)>,
    /// Its path has a name and not its ID, so an import searches the collection.
    pub addressed_by_name: bool,
    /// Documents refer to it by its `name`.
    pub cited_by_name: bool,
}

/// Why something is not moving on.
pub const BLOCKERS: Kind = List(&Object(&[("code", Text), ("message", Text)]));

const ACCOUNT: Field =
    defaulted("account_id", Reference(id::<AccountId>), "Its account; the provider's if left out.")
        .fixed();

const RECORD: &[Field] = &[
    constant("id", Text, "Its ID, which is what an import takes."),
    constant("import_path", Text, "Its URL path."),
    computed("revision", Number, "It grows with each change."),
    constant("created_at", Text, "When it was made."),
    computed("updated_at", Text, "When it last changed."),
    computed("audit_event_id", Text, "The audit event of the provider's last write.").unread(),
    computed("request_id", Text, "The request that made that write.").unread(),
];

const REVIEW: &[Field] = &[
    computed("status", Text, "How far it has come; `draft` while it waits for a decision."),
    computed("review_packet_id", Text, "The packet that a reviewer decides and executes."),
    computed("blockers", BLOCKERS, "What it waits for."),
];

impl Resource {
    /// A resource with IDs of the type `I`, which is changed by `PUT` and removed by `DELETE`.
    pub const fn at<I: Id>(collection: &'static str) -> Self {
        Self {
            name: "",
            about: I::NOUN,
            collection,
            id: id::<I>,
            fields: &[],
            update: Update::Put,
            removal: Removal::Delete,
            reviewed: false,
            settles: false,
            gone: &[],
            history: &[],
            detail: None,
            addressed_by_name: false,
            cited_by_name: false,
        }
    }

    /// All its attributes.
    pub fn schema(&self) -> Schema {
        let has_own = self.fields.iter().any(|field| field.name == ACCOUNT.name);
        let account: &[Field] = if has_own { &[] } else { &[ACCOUNT] };
        Schema([self.fields, account, RECORD, if self.reviewed { REVIEW } else { &[] }].concat())
    }

    /// The arguments that say where it lives, from the outside in.
    pub fn parents(&self) -> Vec<&'static str> {
        let below = self.collection.split('/').filter_map(parameter);
        [ACCOUNT.name].into_iter().chain(below.filter(|name| *name != ACCOUNT.name)).collect()
    }

    /// Whether an argument goes in the body of a request.
    pub fn sends(&self, field: &Field) -> bool {
        !field.local && !self.parents().contains(&field.name)
    }
}
