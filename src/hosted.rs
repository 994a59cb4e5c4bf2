//! The services that ship with Keelson, and what each adds to the roles.

use keelson_tenancy::catalog::Shipped;

/// The catalog, before an operator's own files.
pub const SHIPPED: &[Shipped] =
    &[Shipped::POSTGRES, Shipped::QR, keelson_sites::SERVICE, keelson_domains::SERVICE];
