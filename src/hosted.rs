//! The services that ship with Keelson, and what each adds to the roles.

use std::sync::Arc;

use keelson_engine::Handlers;
use keelson_reviews::Reviewable;
use keelson_store::Db;
use keelson_operations::AddedKinds;
use keelson_tenancy::catalog::Shipped;
use keelson_workflows::host::Host;

use crate::settings::ServerArgs;

/// The catalog, before an operator's own files.
pub const SHIPPED: &[Shipped] =
    &[Shipped::POSTGRES, keelson_qr::SERVICE, keelson_buckets::SERVICE, keelson_functions::SERVICE, keelson_sites::SERVICE, keelson_domains::SERVICE];

/// Their types of review packet.
pub fn reviewables() -> Vec<Arc<dyn Reviewable>> {
    let mut types = keelson_qr::reviewables();
    types.push(Arc::new(keelson_sites::PromotionReview));
    types.push(Arc::new(keelson_domains::RoutingReview));
    types
}

/// Adds their kinds of operation.
pub fn register(handlers: &mut Handlers, args: &ServerArgs, db: &Db) {
    keelson_qr::register(handlers);
    keelson_sites::register(handlers, db);
    keelson_domains::register(handlers, db, args.public.dns());
}

/// What callers may submit beside the built-in kinds.
pub const KINDS: AddedKinds = AddedKinds(&[&keelson_functions::FunctionKind]);

/// What runs the functions that workflows name.
pub const FUNCTION_HOST: Host = &keelson_functions::Lambda;
