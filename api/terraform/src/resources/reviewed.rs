//! Work that is prepared here, and that somebody else decides and executes.

use keelson_model::id::{
    AccountServiceId, ActivationId, BillingRequestId, Id, InviteId, MembershipId, SupportCaseId,
    TokenId,
};

use crate::{
    field::{Field, computed, defaulted, optional, required},
    kind::{
        Kind::{Flag, Map, Number, Reference, Text, Time, Words},
        id,
    },
    resource::{Removal, Resource},
};

const SUBSCRIPTION: Field =
    required("account_service_id", Reference(id::<AccountServiceId>), "The subscription.").fixed();

const EXECUTED: &[&str] = &["executing", "failed", "completed", "expired"];

const fn reviewed<I: Id>(collection: &'static str, ending: &'static str) -> Resource {
    let removal = Removal::Post(ending);
    Resource { reviewed: true, removal, gone: &["revoked"], ..Resource::at::<I>(collection) }
}

pub const INVITE: Resource = Resource {
    name: "keelson_invite",
    about: "An invite to an account. It is mailed once its packet is executed.",
    fields: &[
        required("email", Text, "Whom it goes to."),
        required("role", Text, "The role that it offers."),
        optional("service_scope", Words, "The catalog services to confine the member to."),
        defaulted("scopes", Words, "The scopes of the member's first token.").varies(),
        defaulted("expires_at", Time, "When it lapses; a week on if left out.").varies(),
        computed("delivery_state", Text, "`not_sent`, `sending`, `sent` or `failed`."),
        computed("membership_id", Text, "The membership, once it is accepted."),
    ],
    history: &["accepted"],
    ..reviewed::<InviteId>("/v1/accounts/{account_id}/invites", "revoke")
};

pub const SERVICE_TOKEN: Resource = Resource {
    name: "keelson_service_token",
    about: "A token. Its secret is collected outside Terraform, after review.",
    fields: &[
        required("name", Text, "A label that audit events show."),
        required("scopes", Words, "What it may do: no more than the provider's own token."),
        defaulted("prepare_only", Flag, "Whether its outside effects wait for review."),
        defaulted("expires_at", Time, "When it ends; with its requester if left out.").varies(),
        defaulted("membership_id", Reference(id::<MembershipId>), "Whose token it is."),
        computed("requested_by", Text, "The one token that may collect its secret."),
    ],
    ..reviewed::<TokenId>("/v1/accounts/{account_id}/service-tokens", "revoke")
};

pub const ACTIVATION_PACKET: Resource = Resource {
    name: "keelson_activation_packet",
    about: "A request to activate a subscription on its plan, and to provision it.",
    fields: &[
        SUBSCRIPTION,
        optional("note", Text, "A note for the reviewer.").fixed(),
        computed("provisioning_run_id", Text, "The run that its execution started."),
    ],
    history: EXECUTED,
    ..reviewed::<ActivationId>(
        "/v1/accounts/{account_id}/services/{account_service_id}/activation-packets",
        "withdraw",
    )
};

pub const BILLING_EXPORT_REQUEST: Resource = Resource {
    name: "keelson_billing_export_request",
    about: "A period's unbilled usage, set aside to be exported after review.",
    fields: &[
        SUBSCRIPTION,
        defaulted("period_start", Time, "The start; the subscription's if left out.").fixed(),
        defaulted("period_end", Time, "The end; now if left out.").fixed(),
        defaulted("format", Text, "`csv`, `jsonl` or `parquet`.").fixed(),
        computed("totals", Map(&Number), "The usage, by meter."),
        computed("records", Number, "How many usage records it holds."),
        computed("export_id", Text, "The file, once it is executed."),
    ],
    history: EXECUTED,
    ..reviewed::<BillingRequestId>(
        "/v1/accounts/{account_id}/services/{account_service_id}/billing-export-requests",
        "withdraw",
    )
};

pub const SUPPORT_CASE: Resource = Resource {
    name: "keelson_support_case",
    about: "A case about a subscription. It is handed over after review.",
    fields: &[
        SUBSCRIPTION,
        required("subject", Text, "The problem, in one line."),
        optional("description", Text, "The problem in full."),
        defaulted("severity", Text, "`low`, `normal`, `high` or `urgent`."),
    ],
    // A case that support has closed is done with, and must not be opened again.
    history: &["closed"],
    ..reviewed::<SupportCaseId>(
        "/v1/accounts/{account_id}/services/{account_service_id}/support-cases",
        "close",
    )
};
