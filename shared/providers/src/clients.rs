//! What the kinds share within one process.

use keelson_outbound::Dialer;

use crate::{OwnDatabase, postgres::Pool};

/// Pooled clients, and the guards that they obey. Clones share their connections.
#[derive(Clone)]
pub struct Clients {
    pub(crate) dialer: Dialer,
    pub(crate) own: OwnDatabase,
    pub(crate) postgres: Pool,
}

impl Clients {
    /// The dialer, for a subject that reaches an outside system by other means.
    pub fn dialer(&self) -> &Dialer {
        &self.dialer
    }

    /// Clients that dial through `dialer` and keep away from `own`. Nothing connects until a kind
    /// is called.
    pub fn new(dialer: Dialer, own: OwnDatabase) -> Self {
        Self { dialer, own, postgres: Pool::new() }
    }
}
