//! Static sites, their deployments, and the domains that serve them.

use keelson_model::id::{DeploymentId, DomainId, QrWorkspaceId, SiteId};

use crate::{
    field::{computed, constant, defaulted, optional, required},
    kind::{
        Kind::{Flag, Map, Reference, Text},
        id,
    },
    resource::{BLOCKERS, Resource},
};

pub const SITE: Resource = Resource {
    name: "keelson_site",
    about: "A static site. It serves nothing until a deployment is promoted.",
    fields: &[
        required("name", Text, "Its name, unique in the account.").fixed(),
        optional("description", Text, "What it is for."),
        constant("url", Text, "Where production is served."),
        computed("production_deployment_id", Text, "The deployment in production."),
    ],
    ..Resource::at::<SiteId>("/v1/sites")
};

pub const DEPLOYMENT: Resource = Resource {
    name: "keelson_deployment",
    about: "One upload to a site. Other files make another deployment.",
    fields: &[
        required("site_id", Reference(id::<SiteId>), "Its site.").fixed(),
        optional("name", Text, "A name, unique in the site, that keeps it from expiring.").fixed(),
        optional("archive", Text, "A zip, tar or tar.gz file, from `filebase64`.").secret().fixed(),
        optional("files", Map(&Text), "Or each file's text, by its path.").unread().fixed(),
        defaulted("single_page", Flag, "Whether `index.html` answers for missing pages.").fixed(),
        defaulted("promote", Flag, "Whether to ask for its promotion, which is reviewed."),
        constant("preview_url", Text, "Where anybody who has this address sees it."),
        constant("digest", Text, "Covers every path and its content."),
        computed("status", Text, "`preview`, `production` or `superseded`."),
        computed("review_packet_id", Text, "The packet of its promotion, until that succeeds."),
    ],
    // The site must go on serving it until its successor has been reviewed.
    history: &["production"],
    ..Resource::at::<DeploymentId>("/v1/deployments")
};

pub const DOMAIN: Resource = Resource {
    name: "keelson_domain",
    about: "A claim on a host name. It serves its target once its TXT record has been seen.",
    fields: &[
        required("name", Text, "The host name.").fixed(),
        optional("site_id", Reference(id::<SiteId>), "Serve this site's production."),
        optional("deployment_id", Reference(id::<DeploymentId>), "Or this one deployment."),
        optional("qr_workspace_id", Reference(id::<QrWorkspaceId>), "Or this workspace's links."),
        defaulted("verify", Flag, "Whether to keep looking for the record, for about a day."),
        constant("txt_name", Text, "The name of the TXT record that verifies it."),
        constant("txt_value", Text, "What that record must hold."),
        computed("status", Text, "`unverified`, `verified` or `active`."),
        computed("review_packet_id", Text, "The packet of a target that waits for review."),
        computed("blockers", BLOCKERS, "What it waits for."),
    ],
    ..Resource::at::<DomainId>("/v1/domains")
};
