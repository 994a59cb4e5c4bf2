//! Blueprints, and the connections and secrets that they use.

use keelson_model::id::{BlueprintId, ConnectionId, SecretId};

use crate::{
    field::{computed, defaulted, optional, required},
    kind::Kind::{Document, Encoded, Number, Text},
    resource::{Resource, Update},
};

pub const BLUEPRINT: Resource = Resource {
    name: "keelson_blueprint",
    about: "A stored blueprint. Storing it provisions nothing.",
    fields: &[
        required("name", Text, "Its name, unique in its namespace.").fixed(),
        defaulted("namespace", Text, "Its namespace; `default` if left out.").fixed(),
        optional("owner", Text, "A label for whoever looks after it.").fixed(),
        required("definition", Document, "YAML or JSON. A change stores a revision."),
        computed("definition_revision_id", Text, "Its latest revision."),
    ],
    update: Update::Post("revisions"),
    detail: Some(("definition", "revisions/{definition_revision_id}")),
    ..Resource::at::<BlueprintId>("/v1/blueprints")
};

pub const CONNECTION: Resource = Resource {
    name: "keelson_connection",
    about: "The address and credentials of an outside system.",
    fields: &[
        required("name", Text, "The name that blueprints use for it.").fixed(),
        required("type", Text, "The type of system, such as `postgres` or `http`.").fixed(),
        required("config", Encoded, "The address and credentials, as JSON.").secret(),
        defaulted("concurrency", Number, "How many steps may run against it at once."),
        optional("sharing", Encoded, "The accounts that may use it, as JSON. For operators.")
            .cleared_by(r#"{"accounts": []}"#),
    ],
    ..Resource::at::<ConnectionId>("/v1/connections")
};

pub const SECRET: Resource = Resource {
    name: "keelson_secret",
    about: "A secret. The server never returns its value.",
    fields: &[
        required("name", Text, "Its name, unique in the account.").fixed(),
        optional("value", Text, "Its value, which the state keeps. A change rotates it.").secret(),
        optional("value_wo", Text, "Or its value, kept out of plans and state.")
            .at("/value")
            .write_only(),
        optional("value_wo_version", Number, "Change this to send `value_wo` again.").local(),
    ],
    update: Update::Post("rotate"),
    cited_by_name: true,
    ..Resource::at::<SecretId>("/v1/secrets")
};
