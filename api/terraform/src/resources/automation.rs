//! Workflows, and what starts work, carries it and reports on it.

use keelson_model::id::{
    AccessKeyId, BlueprintId, QueueId, RouteId, ScheduleId, WebhookEndpointId, WorkflowId,
};

use crate::{
    field::{computed, constant, defaulted, optional, required},
    kind::{
        Kind::{Document, Encoded, Flag, Map, Number, Reference, Text, Words},
        id,
    },
    resource::{BLOCKERS, Resource, Update},
};

pub const WORKFLOW: Resource = Resource {
    name: "keelson_workflow",
    about: "A workflow in Amazon States Language.",
    fields: &[
        required("name", Text, "Its name, unique in the account.").fixed(),
        required("definition", Document, "YAML or JSON. A change stores a version."),
        defaulted("type", Text, "`standard` or `express`.").fixed(),
        defaulted("role_arn", Text, "What `Execution.RoleArn` reads."),
        optional("tags", Map(&Text), "Labels.").cleared_by("{}"),
        constant("arn", Text, "What AWS's clients call it."),
        computed("version", Number, "Its latest version."),
    ],
    ..Resource::at::<WorkflowId>("/v1/workflows")
};

pub const WORKFLOW_RESOURCE: Resource = Resource {
    name: "keelson_workflow_resource",
    about: "Where the tasks that name an ARN go. It replaces any earlier mapping of that ARN.",
    fields: &[
        required("arn", Text, "A function's ARN or name, or another ARN that tasks use.").fixed(),
        optional("url", Text, "Post the task's input here."),
        optional("queue", Text, "Or queue it here, for your own workers."),
        optional("headers", Encoded, "Headers as JSON. A value may be `{\"secret\": NAME}`."),
    ],
    update: Update::Repeat,
    ..Resource::at::<RouteId>("/v1/workflows/resources")
};

pub const ACCESS_KEY: Resource = Resource {
    name: "keelson_access_key",
    about: "A key for the Step Functions API, which acts as the provider's token.",
    fields: &[
        optional("description", Text, "What it is for.").fixed(),
        constant("secret", Text, "The secret access key; null after an import.").secret(),
        constant("token_id", Text, "The token that it acts as."),
        computed("active", Flag, "Whether that token still works."),
    ],
    ..Resource::at::<AccessKeyId>("/v1/access-keys")
};

pub const QUEUE: Resource = Resource {
    name: "keelson_queue",
    about: "A queue and its limits.",
    fields: &[
        required("name", Text, "Its name, unique in the account.").fixed(),
        optional("concurrency", Number, "How many of its operations may run at once."),
        optional("rate_per_second", Number, "How many may start each second."),
        defaulted("lease_seconds", Number, "How long a claim of a task lasts."),
        computed("paused", Flag, "Whether somebody has paused it."),
    ],
    addressed_by_name: true,
    ..Resource::at::<QueueId>("/v1/queues")
};

pub const SCHEDULE: Resource = Resource {
    name: "keelson_schedule",
    about: "Work that starts at set times, with the permissions of the provider's token.",
    fields: &[
        required("name", Text, "Its name, unique in the account."),
        optional("cron", Text, "Five crontab fields, or a word such as `@daily`."),
        defaulted("time_zone", Text, "The IANA time zone that `cron` is read in.").varies(),
        optional("interval_seconds", Number, "Or the seconds between due times."),
        defaulted("overlap", Text, "`skip`, `queue`, `cancel` or `allow`."),
        defaulted("catch_up", Text, "`none`, `latest` or `all`."),
        optional("operation", Encoded, "An operation to submit, as JSON.").at("/target/operation"),
        optional("workflow_id", Reference(id::<WorkflowId>), "Or a workflow to run.")
            .at("/target/workflow_id"),
        optional("input", Encoded, "The run's input, as JSON.").at("/target/input"),
        optional("drift", Reference(id::<BlueprintId>), "Or a blueprint to plan.")
            .at("/target/drift"),
        optional("variables", Encoded, "That plan's variables, as JSON.")
            .at("/target/variables")
            .secret(),
        computed("status", Text, "`active`, `blocked` or `paused`."),
        computed("blockers", BLOCKERS, "Why it does not fire."),
    ],
    ..Resource::at::<ScheduleId>("/v1/schedules")
};

pub const WEBHOOK_ENDPOINT: Resource = Resource {
    name: "keelson_webhook_endpoint",
    about: "A URL that events are posted to, signed.",
    fields: &[
        required("url", Text, "Where to post events."),
        required("event_types", Words, "Such as `operation.failed` or `blueprint.*`."),
        optional("description", Text, "What it is for.").cleared_by(r#""""#),
        constant("secret", Text, "Its first signing secret; null after an import.").secret(),
        computed("status", Text, "`enabled`, `blocked` or `disabled`."),
        computed("blockers", BLOCKERS, "Why nothing is sent."),
    ],
    ..Resource::at::<WebhookEndpointId>("/v1/webhook-endpoints")
};
