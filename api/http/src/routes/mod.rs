//! The routes, one file for each subject.

mod access_keys;
mod accounts;
mod activations;
mod audit;
mod auth;
mod billing;
mod blueprints;
mod buckets;
mod connections;
mod deployments;
mod domains;
mod events;
mod exports;
mod functions;
mod invites;
mod live;
mod memberships;
mod operations;
mod plans;
mod provisioning;
mod qr;
mod queues;
mod resources;
mod reviews;
mod schedules;
mod secrets;
mod service_tokens;
mod services;
mod sites;
mod sources;
mod support;
mod tasks;
mod webhooks;
mod workers;
mod workflow_runs;
mod workflows;

use keelson_model::{operation::Operation, review::Packet};
use utoipa::{IntoParams, OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;

use crate::{Shared, openapi::Base};

type Routes = OpenApiRouter<Shared>;

pub fn all() -> Routes {
    OpenApiRouter::with_openapi(Base::openapi())
        .merge(operations::routes())
        .merge(events::routes())
        .merge(queues::routes())
        .merge(tasks::routes())
        .merge(workers::routes())
        .merge(blueprints::routes())
        .merge(plans::routes())
        .merge(resources::routes())
        .merge(live::routes())
        .merge(sources::routes())
        .merge(schedules::routes())
        .merge(secrets::routes())
        .merge(connections::routes())
        .merge(exports::routes())
        .merge(buckets::routes())
        .merge(workflows::routes())
        .merge(workflow_runs::routes())
        .merge(auth::routes())
        .merge(accounts::routes())
        .merge(memberships::routes())
        .merge(invites::routes())
        .merge(service_tokens::routes())
        .merge(access_keys::routes())
        .merge(services::routes())
        .merge(activations::routes())
        .merge(provisioning::routes())
        .merge(billing::routes())
        .merge(support::routes())
        .merge(qr::routes())
        .merge(sites::routes())
        .merge(deployments::routes())
        .merge(domains::routes())
        .merge(reviews::routes())
        .merge(audit::routes())
        .merge(webhooks::routes())
        .merge(functions::routes())
}

/// Declares `?wait=` on a route.
#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "only its schema is used")]
struct Wait {
    /// Seconds to wait for the work to end or to need attention.
    #[param(minimum = 0, maximum = 60)]
    wait: Option<f64>,
}

/// Declares that a route needs `If-Match`.
#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "only its schema is used")]
struct IfMatch {
    /// The `ETag` from the last read.
    #[param(rename = "If-Match")]
    if_match: String,
}

/// An operation, or the packet that would hold it for review.
#[derive(serde::Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, clippy::large_enum_variant, reason = "only its schema is used")]
enum StartedOrHeld {
    Started(Operation),
    Held(Packet),
}
