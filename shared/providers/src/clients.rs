//! What the kinds share within one process.

use std::sync::Arc;

use keelson_outbound::Dialer;

use crate::{Finder, OwnApi, OwnDatabase, Plugins, postgres::Pool};

/// Pooled clients, and the guards that they obey. Clones share their connections.
#[derive(Clone)]
pub struct Clients {
    pub(crate) dialer: Dialer,
    pub(crate) own: OwnDatabase,
    pub(crate) own_api: Option<Arc<dyn OwnApi>>,
    pub(crate) postgres: Pool,
    plugins: Plugins,
}

impl Clients {
    /// The dialer, for a subject that reaches an outside system by other means.
    pub fn dialer(&self) -> &Dialer {
        &self.dialer
    }

    /// The plugins that this process runs.
    pub fn plugins(&self) -> &Plugins {
        &self.plugins
    }

    /// Clients that dial through `dialer`, keep away from `own` and get plugins from `finder`.
    /// Nothing connects or starts until a kind is called.
    pub fn new(dialer: Dialer, own: OwnDatabase, finder: Finder) -> Self {
        Self { dialer, own, own_api: None, postgres: Pool::new(), plugins: Plugins::new(finder) }
    }

    /// These clients, with the way to Keelson's own hosted services.
    pub fn with_own_api(self, api: impl OwnApi + 'static) -> Self {
        Self { own_api: Some(Arc::new(api)), ..self }
    }
}
