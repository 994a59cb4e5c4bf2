//! The definition, secrets and state that a plan is made from. Loading them opens no connection.

use std::collections::{BTreeMap, HashMap};

use keelson_access::{Caller, Vault, secrets};
use keelson_connections::Usable;
use keelson_model::{
    id::{AccountId, ConnectionId, ResourceId, RevisionId, SecretId},
    name,
    plan::NewPlan,
};
use keelson_planner::{Expansion, State, definition::Mention, kind::Fields, plan::Secrets};
use keelson_store::{Error, Result};
use sqlx::PgConnection;

use crate::{
    definition,
    row::Row,
    state,
    upstream::{self, Borrowed},
};

pub(crate) struct Basis {
    pub blueprint: Row,
    pub state: State,
    /// The revision of each mapped resource, and of one that is being imported.
    pub resource_revisions: HashMap<ResourceId, i64>,
    /// The connections that the definition names.
    pub named: BTreeMap<String, Usable>,
    /// The ID of each connection, by the name that the definition or the state uses.
    pub connection_ids: BTreeMap<String, ConnectionId>,
    pub secrets: BTreeMap<SecretId, secrets::Opened>,
    pub secret_values: Secrets,
    pub borrowed: Borrowed,
    expansion: Option<Expansion>,
}

/// The connections that `expansion` names. Refuses if one is missing or of the wrong type.
pub(crate) async fn resolve_connections(
    conn: &mut PgConnection,
    account: AccountId,
    expansion: &Expansion,
) -> Result<BTreeMap<String, Usable>> {
    let mentions = expansion.connections();
    let names: Vec<_> = mentions.iter().map(|mention| mention.name.as_str()).collect();
    let found = keelson_connections::usable(conn, account, &names).await?;
    let fault = |mention: &Mention| {
        let (name, wanted) = (name::excerpt(&mention.name), mention.connection_type.as_deref()?);
        Some(mention.fault(match found.get(&mention.name) {
            None => format!(
                "there is no connection `{name}`; store it with `keelson connections create`"
            ),
            Some(other) if other.type_name != wanted => {
                format!(
                    "this kind needs a {wanted} connection, and `{name}` is {}",
                    other.type_name
                )
            }
            Some(_) => return None,
        }))
    };
    let faults: Vec<_> = mentions.iter().filter_map(fault).collect();
    if faults.is_empty() { Ok(found) } else { Err(definition::invalid(faults).into()) }
}

impl Basis {
    /// Loads `blueprint`'s state, and `definition` with its variables if one is wanted.
    pub async fn load(
        conn: &mut PgConnection,
        vault: &Vault,
        blueprint: Row,
        definition: Option<(RevisionId, &Fields)>,
    ) -> Result<Self> {
        Self::load_as(conn, vault, blueprint, definition, None).await
    }

    /// As [`load`](Self::load). Given who asks for what, the definition may read other blueprints.
    pub async fn load_as(
        conn: &mut PgConnection,
        vault: &Vault,
        blueprint: Row,
        definition: Option<(RevisionId, &Fields)>,
        asked: Option<(&Caller, &NewPlan)>,
    ) -> Result<Self> {
        let mut basis = Self {
            blueprint,
            state: State::default(),
            resource_revisions: HashMap::new(),
            named: BTreeMap::new(),
            connection_ids: BTreeMap::new(),
            secrets: BTreeMap::new(),
            secret_values: Secrets::new(),
            borrowed: Borrowed::default(),
            expansion: None,
        };
        if let Some(definition) = definition {
            basis.load_definition(conn, vault, definition, asked).await?;
        }
        basis.load_state(conn, vault).await?;
        Ok(basis)
    }

    async fn load_definition(
        &mut self,
        conn: &mut PgConnection,
        vault: &Vault,
        (revision, variables): (RevisionId, &Fields),
        asked: Option<(&Caller, &NewPlan)>,
    ) -> Result<()> {
        let account = self.blueprint.account();
        let revision = definition::revision(conn, &self.blueprint, revision).await?;
        let (expansion, borrowed) = match asked {
            Some(asked) => {
                upstream::expand(conn, vault, (&self.blueprint, revision.definition), asked).await?
            }
            None => (
                definition::expand(revision.definition, variables.clone()).await?,
                Borrowed::default(),
            ),
        };
        self.borrowed = borrowed;
        self.named = resolve_connections(conn, account, &expansion).await?;
        self.connection_ids
            .extend(self.named.iter().map(|(name, connection)| (name.clone(), connection.id)));
        self.expansion = Some(expansion);

        let ids: Vec<_> = revision.secrets.values().copied().collect();
        self.secrets = secrets::open(conn, vault, account, &ids).await?;
        let value = |(reference, id)| Some((reference, self.secrets.get(&id)?.value.clone()));
        self.secret_values = revision.secrets.into_iter().filter_map(value).collect();
        Ok(())
    }

    pub async fn load_state(&mut self, conn: &mut PgConnection, vault: &Vault) -> Result<()> {
        let (account, id) = (self.blueprint.account(), self.blueprint.id);
        self.state.outputs = state::outputs(conn, vault, account, id).await?;
        for (logical_name, mut stored) in state::records(conn, vault, (account, id), None).await? {
            if let (Some(name), Some(id)) = (&mut stored.mapped.connection, stored.connection_id) {
                // The name may have come to mean another connection; the resource is on its own.
                if self.connection_ids.get(name).is_some_and(|meant| *meant != id) {
                    *name = format!("{name} ({id})");
                }
                self.connection_ids.entry(name.clone()).or_insert(id);
            }
            self.resource_revisions.insert(stored.mapped.resource_id, stored.revision);
            self.state.resources.insert(logical_name, stored.mapped);
        }
        Ok(())
    }

    pub fn expansion(&self) -> Result<&Expansion> {
        self.expansion
            .as_ref()
            .ok_or_else(|| Error::Internal("this mode reads no definition".into()))
    }
}
