//! The services that ship with Keelson, and what each adds to the roles.

use std::sync::Arc;

use keelson_engine::Handlers;
use keelson_reviews::Reviewable;
use keelson_tenancy::catalog::Shipped;

/// The catalog, before an operator's own files.
pub const SHIPPED: &[Shipped] = &[Shipped::POSTGRES, keelson_qr::SERVICE];

/// Their types of review packet.
pub fn reviewables() -> Vec<Arc<dyn Reviewable>> {
    keelson_qr::reviewables()
}

/// Adds their kinds of operation.
pub fn register(handlers: &mut Handlers) {
    keelson_qr::register(handlers);
}
