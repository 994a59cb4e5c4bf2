//! Every data source.

use keelson_model::id::{AccountServiceId, PacketId};

use crate::{
    data_source::DataSource,
    field::{Field, computed, optional, required},
    kind::{
        Kind::{self, Encoded, Flag, List, Map, Number, Object, Reference, Text, Words},
        id,
    },
    resource::BLOCKERS,
};

pub const ALL: &[DataSource] = &[
    DIAGNOSTICS,
    TOKEN_POLICY,
    CATALOG,
    ENTITLEMENTS,
    REVIEW_PACKETS,
    OPERATOR_APPROVALS,
    PROVISIONING_RUNS,
    AUDIT_EVENTS,
];

const ACTOR: Kind = Object(&[("id", Text), ("name", Text)]);

const fn items(each: &'static Kind) -> Field {
    computed("items", List(each), "What was found, in the API's order.")
}

const DIAGNOSTICS: DataSource = DataSource {
    name: "keelson_diagnostics",
    about: "How the server sees the provider's token.",
    path: "/v1/auth/diagnostics",
    fields: &[
        computed("actor", ACTOR, "The token's ID and name."),
        computed("operator", Flag, "Whether it is for every account."),
        computed("scopes", Words, "What it may do."),
        computed("account_allowlist", Words, "Its accounts; null for an operator."),
        computed("home_account_id", Text, "The account that it acts in by default."),
        computed("membership_id", Text, "The member that it belongs to."),
        computed("role", Text, "That member's role."),
        computed("expires_at", Text, "When it ends."),
        computed("actor_binding_fingerprint", Text, "What decisions by it are bound to."),
        computed("token_source", Text, "`configured` or `dev_default`."),
        computed("scopes_valid", Flag, "Whether the server knows all its scopes."),
        computed("unknown_scopes", Words, "Those that it does not."),
        computed("accounts_valid", Flag, "Whether it has an account to act in."),
        computed("guardrails", Words, "The guardrails in force."),
    ],
};

const TOKEN_POLICY: DataSource = DataSource {
    name: "keelson_token_policy",
    about: "The rules for tokens in an account.",
    path: "/v1/accounts/{account_id}/auth/token-policy",
    fields: &[
        computed("allowed_scopes", Words, "The scopes that the provider's token may request."),
        computed("known_scopes", Words, "Every scope."),
        computed("approval_required", Flag, "Whether a new token needs review."),
        computed("account_requires_review", Flag, "Whether outside effects need review."),
        computed("account_binding", Text, "Where a token acts."),
        computed("hashing", Text, "How its secret is stored."),
        computed("rotation", Text, "How its secret is replaced."),
        computed("revocation", Text, "How it ends."),
        computed("terraform", Text, "How to use it from Terraform."),
    ],
};

const PLAN: Kind =
    Object(&[("name", Text), ("description", Text), ("features", Words), ("limits", Map(&Number))]);

const CATALOG: DataSource = DataSource {
    name: "keelson_catalog",
    about: "The services on offer.",
    path: "/v1/services",
    fields: &[items(&Object(&[
        ("name", Text),
        ("description", Text),
        ("lifecycle", Text),
        ("plans", List(&PLAN)),
        ("meters", Words),
    ]))],
};

const ENTITLEMENTS: DataSource = DataSource {
    name: "keelson_entitlements",
    about: "A subscription's features and limits.",
    path: "/v1/accounts/{account_id}/services/{account_service_id}/entitlements",
    fields: &[
        required("account_service_id", Reference(id::<AccountServiceId>), "The subscription."),
        computed("plan", Text, "The plan that they come from."),
        computed("effective", Flag, "Whether they are in force."),
        computed("features", Words, "The plan's features."),
        computed(
            "limits",
            Map(&Object(&[("limit", Number), ("used", Number)])),
            "Each, and its use.",
        ),
        computed("usage_this_month", Map(&Number), "The usage, by meter."),
    ],
};

const REVIEW_PACKETS: DataSource = DataSource {
    name: "keelson_review_packets",
    about: "Review packets.",
    path: "/v1/review-packets",
    fields: &[
        optional("status", Text, "Only those with this status, such as `pending_review`."),
        optional("type", Text, "Only those of this type, such as `activation`."),
        items(&Object(&[
            ("id", Text),
            ("account_id", Text),
            ("type", Text),
            ("status", Text),
            ("summary", Text),
            ("resource_path", Text),
            ("prepared_by", List(&ACTOR)),
            ("blocked_external_actions", Words),
            ("operator_approval_id", Text),
            ("execution_operation_id", Text),
            ("execution_status", Text),
            ("blockers", BLOCKERS),
            ("created_at", Text),
        ])),
    ],
};

const OPERATOR_APPROVALS: DataSource = DataSource {
    name: "keelson_operator_approvals",
    about: "The record of decisions on review packets.",
    path: "/v1/operator-approvals",
    fields: &[
        optional("review_packet_id", Reference(id::<PacketId>), "Only this packet's."),
        items(&Object(&[
            ("id", Text),
            ("account_id", Text),
            ("review_packet_id", Text),
            ("decision", Text),
            ("decision_requirements_fingerprint", Text),
            ("guardrail_evidence", Encoded),
            (
                "operator_evidence",
                Object(&[
                    ("reviewer", ACTOR),
                    ("reviewer_user_id", Text),
                    ("operator_notes", Text),
                ]),
            ),
            ("created_at", Text),
        ])),
    ],
};

const PROVISIONING_RUNS: DataSource = DataSource {
    name: "keelson_provisioning_runs",
    about: "Provisioning runs, newest first.",
    path: "/v1/provisioning-runs",
    fields: &[
        optional("account_service_id", Reference(id::<AccountServiceId>), "Only this one's."),
        items(&Object(&[
            ("id", Text),
            ("account_id", Text),
            ("account_service_id", Text),
            ("action", Text),
            ("mode", Text),
            ("status", Text),
            ("operation_id", Text),
            ("apply_operation_id", Text),
            ("plan", Encoded),
            ("skipped_external_actions", List(&Text)),
            ("error", Object(&[("code", Text), ("message", Text)])),
            ("blockers", BLOCKERS),
            ("created_at", Text),
        ])),
    ],
};

const AUDIT_EVENTS: DataSource = DataSource {
    name: "keelson_audit_events",
    about: "An account's audit events, oldest first.",
    path: "/v1/audit-events",
    fields: &[
        optional("action", Text, "Only this action, such as `secret.create`."),
        optional("target", Text, "Only those about this ID."),
        items(&Object(&[
            ("id", Text),
            ("cursor", Text),
            ("account_id", Text),
            ("actor_id", Text),
            ("actor", Text),
            ("service", Text),
            ("action", Text),
            ("target", Text),
            ("outcome", Text),
            ("detail", Text),
            ("request_id", Text),
            ("created_at", Text),
        ])),
    ],
};
