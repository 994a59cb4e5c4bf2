//! Live blueprints.

use keelson_model::Code;
use keelson_model::audit::Audited;
use keelson_model::live::{Inventory, LiveApply, LiveBlueprint, Removal, path};
use keelson_model::review::Gated;

use crate::{Client, Error};

impl Client {
    /// The live blueprint of this name, if there is one.
    pub async fn live_blueprint(
        &self,
        namespace: &str,
        name: &str,
    ) -> Result<Option<LiveBlueprint>, Error> {
        match self.get(path(namespace, name)).send().await {
            Err(error) if error.is(Code::NotFound) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Starts a live blueprint, or replaces the one that is at the revision `replacing`.
    pub async fn apply_live(
        &self,
        (namespace, name): (&str, &str),
        apply: &LiveApply,
        replacing: Option<i64>,
        dry_run: bool,
    ) -> Result<Audited<Gated<LiveBlueprint>>, Error> {
        let mut request = self.put(path(namespace, name)).query("dry_run", dry_run);
        if let Some(revision) = replacing {
            request = request.if_match(revision);
        }
        request.json(apply).send_gated().await
    }

    /// Removes a live blueprint. With `destroy`, its outside resources are deleted too.
    pub async fn remove_live(
        &self,
        (namespace, name): (&str, &str),
        destroy: bool,
    ) -> Result<Audited<Removal>, Error> {
        self.delete(path(namespace, name)).query("destroy", destroy).send_audited().await
    }

    /// Resumes or pauses a live blueprint's lanes.
    pub async fn switch_live(
        &self,
        (namespace, name): (&str, &str),
        enabled: bool,
    ) -> Result<Audited<LiveBlueprint>, Error> {
        let action = if enabled { "enable" } else { "disable" };
        self.post(format!("{}/{action}", path(namespace, name))).send_audited().await
    }

    /// The whole running set.
    pub async fn inventory(&self) -> Result<Inventory, Error> {
        let page = || self.get("/v1/inventory").query("limit", keelson_model::limits::LARGEST_PAGE);
        let mut all: Inventory = page().send().await?;
        while let Some(cursor) = all.next_cursor {
            let next: Inventory = page().query("cursor", cursor).send().await?;
            all.items.extend(next.items);
            all.next_cursor = next.next_cursor;
        }
        Ok(all)
    }
}
