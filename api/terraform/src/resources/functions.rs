//! Hosted functions.

use keelson_model::id::FunctionId;

use crate::{
    field::{computed, constant, defaulted, optional, required},
    kind::Kind::{Number, Text, Words},
    resource::{BLOCKERS, Resource},
};

pub const FUNCTION: Resource = Resource {
    name: "keelson_function",
    about: "JavaScript that Keelson runs. The account needs the service `functions`.",
    fields: &[
        required("name", Text, "Its name, unique in the account.").fixed(),
        required("source", Text, "The code. A change to it or to a limit deploys a version."),
        defaulted("timeout_seconds", Number, "How long one run may take."),
        defaulted("memory_mb", Number, "The size of its heap, in MiB."),
        optional("event_types", Words, "The events that invoke it.").cleared_by("[]"),
        optional("description", Text, "What it is for.").cleared_by(r#""""#),
        constant("arn", Text, "What a workflow's task calls it."),
        computed("version", Number, "Its live version."),
        computed("status", Text, "`active` or `blocked`."),
        computed("blockers", BLOCKERS, "Why it is blocked."),
    ],
    cited_by_name: true,
    ..Resource::at::<FunctionId>("/v1/functions")
};
