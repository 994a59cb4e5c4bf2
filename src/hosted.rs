//! The services that ship with Keelson, and what each adds to the roles.

use std::sync::Arc;

use keelson_access::{Access, Steward};
use keelson_engine::Handlers;
use keelson_operations::AddedKinds;
use keelson_outbound::Dialer;
use keelson_reviews::Reviewable;
use keelson_tenancy::catalog::Shipped;
use keelson_workflows::host::Host;

use crate::settings::ServerArgs;

/// The catalog, before an operator's own files.
pub const SHIPPED: &[Shipped] = &[
    Shipped::POSTGRES,
    keelson_buckets::SERVICE,
    keelson_domains::SERVICE,
    keelson_functions::SERVICE,
    keelson_qr::SERVICE,
    keelson_sites::SERVICE,
];

/// What callers may submit beside the built-in kinds.
pub const KINDS: AddedKinds = AddedKinds(&[&keelson_functions::FunctionKind]);

/// What runs the functions that workflows name.
pub const FUNCTION_HOST: Host = &keelson_functions::Lambda;

/// Those that have a say when their operations are steered.
pub fn stewards() -> Vec<Arc<dyn Steward>> {
    vec![Arc::new(keelson_buckets::ChangeSteward)]
}

/// Their types of review packet.
pub fn reviewables() -> Vec<Arc<dyn Reviewable>> {
    let mut types = keelson_qr::reviewables();
    types.push(Arc::new(keelson_buckets::BucketReview));
    types.push(Arc::new(keelson_domains::RoutingReview));
    types.push(Arc::new(keelson_sites::PromotionReview));
    types
}

/// Adds their kinds of operation.
pub fn register(handlers: &mut Handlers, args: &ServerArgs, access: &Access, dialer: &Dialer) {
    keelson_buckets::register(handlers, access, dialer);
    keelson_domains::register(handlers, &access.db, args.public.dns());
    keelson_functions::register(handlers, access, args.worker.function_slots.into());
    keelson_qr::register(handlers);
    keelson_sites::register(handlers, &access.db);
}
