//! Accounts, their members and their subscriptions.

use keelson_model::id::{AccountId, AccountServiceId, MembershipId};

use crate::{
    field::{computed, constant, defaulted, optional, required},
    kind::Kind::{Encoded, Flag, Text, Words},
    resource::{BLOCKERS, Removal, Resource},
};

pub const ACCOUNT: Resource = Resource {
    name: "keelson_account",
    about: "A tenant. Only an operator can create one, and it is a draft until an activation.",
    fields: &[
        required("name", Text, "Its unique name.").fixed(),
        defaulted("display_name", Text, "Its name for people."),
        defaulted("require_review", Flag, "Whether outside effects need review once it is active."),
        constant("account_id", Text, "The same as `id`."),
        computed("status", Text, "`draft` or `active`."),
    ],
    removal: Removal::Never("Accounts are never deleted, since their audit log is kept for good."),
    ..Resource::at::<AccountId>("/v1/accounts")
};

pub const MEMBERSHIP: Resource = Resource {
    name: "keelson_membership",
    about: "A user or an agent in an account. It gives no token.",
    fields: &[
        required("principal", Text, "A user's email address, or an agent's name.").fixed(),
        defaulted("principal_type", Text, "`user` or `agent`.").fixed(),
        required("role", Text, "`viewer`, `operator`, `admin` or `owner`."),
        optional("service_scope", Words, "The catalog services to confine it to.").cleared_by("[]"),
    ],
    ..Resource::at::<MembershipId>("/v1/accounts/{account_id}/memberships")
};

pub const ACCOUNT_SERVICE: Resource = Resource {
    name: "keelson_account_service",
    about: "A subscription to a catalog service. Nothing is provisioned until it is activated.",
    fields: &[
        required("service", Text, "The service.").fixed(),
        defaulted("name", Text, "Its name; the service's if left out.").fixed(),
        defaulted("plan", Text, "The plan of the next activation; at first, the service's first."),
        computed("active_plan", Text, "The plan in force."),
        computed("status", Text, "`draft`, `activated`, `active` or `suspended`."),
        computed("outputs", Encoded, "Its outputs as JSON, with the sensitive ones hidden."),
        computed("blockers", BLOCKERS, "What it waits for."),
    ],
    gone: &["removed"],
    ..Resource::at::<AccountServiceId>("/v1/accounts/{account_id}/services")
};
