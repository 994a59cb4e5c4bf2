//! QR codes, and what holds and changes them.

use keelson_model::id::{QrCampaignId, QrCodeId, QrMutationId, QrWorkspaceId};

use crate::{
    field::{Field, computed, constant, defaulted, optional, required},
    kind::{
        Kind::{Number, Reference, Text, Words},
        id,
    },
    resource::{BLOCKERS, Resource},
};

const IN_WORKSPACE: Field =
    required("workspace_id", Reference(id::<QrWorkspaceId>), "Its workspace.").fixed();

pub const WORKSPACE: Resource = Resource {
    name: "keelson_qr_workspace",
    about: "A set of QR codes. The account needs an active subscription to `qr`.",
    fields: &[
        required("name", Text, "Its name, unique in the account."),
        optional("description", Text, "What it is for."),
        computed("blockers", BLOCKERS, "Why its links do not redirect, or no more are published."),
    ],
    ..Resource::at::<QrWorkspaceId>("/v1/qr/workspaces")
};

pub const CAMPAIGN: Resource = Resource {
    name: "keelson_qr_campaign",
    about: "A group of QR codes.",
    fields: &[
        IN_WORKSPACE,
        required("name", Text, "Its name, unique in the workspace."),
        optional("description", Text, "What it is for."),
    ],
    ..Resource::at::<QrCampaignId>("/v1/qr/workspaces/{workspace_id}/campaigns")
};

// Not `reviewed`, under which a new label would replace a published code and take its link down.
pub const CODE: Resource = Resource {
    name: "keelson_qr_code",
    about: "A short link and its QR code. It redirects once its packet is executed.",
    fields: &[
        IN_WORKSPACE,
        required("destination", Text, "Where it leads. Once published, request a mutation."),
        defaulted("slug", Text, "The last part of its link; a random one if left out.").fixed(),
        optional("aliases", Words, "More slugs. Once published, request a mutation."),
        optional("label", Text, "What people call it."),
        optional("campaign_id", Reference(id::<QrCampaignId>), "Its campaign."),
        defaulted("foreground", Text, "The dark colour, as `#rrggbb`.").at("/style/foreground"),
        defaulted("background", Text, "The light colour.").at("/style/background"),
        defaulted("error_correction", Text, "`low`, `medium`, `quartile` or `high`.")
            .at("/style/error_correction"),
        defaulted("margin", Number, "The blank border, in modules.").at("/style/margin"),
        constant("short_url", Text, "The link that the code holds."),
        computed("status", Text, "`draft` until it is reviewed; `active` once it redirects."),
        computed("review_packet_id", Text, "The packet that a reviewer decides and executes."),
        computed("blockers", BLOCKERS, "What it waits for."),
    ],
    ..Resource::at::<QrCodeId>("/v1/qr/workspaces/{workspace_id}/codes")
};

pub const MUTATION_REQUEST: Resource = Resource {
    name: "keelson_qr_mutation_request",
    about: "A change to where a published code leads. It is made once its packet is executed.",
    fields: &[
        IN_WORKSPACE,
        required("code_id", Reference(id::<QrCodeId>), "The code.").fixed(),
        required("destination", Text, "Where it is to lead."),
        optional("aliases", Words, "All the aliases that it is to have; its own if left out."),
        optional("reason", Text, "Why, for the reviewer."),
        computed("previous_destination", Text, "Where it led when this was written."),
    ],
    reviewed: true,
    history: &["completed"],
    ..Resource::at::<QrMutationId>("/v1/qr/workspaces/{workspace_id}/mutation-requests")
};
