//! One provider: starting it, configuring it, and finding its types.

use std::path::Path;

use keelson_tfplugin::{
    Value,
    messages::{
        self, ConfigureRequest, Empty, ValidateProviderRequest, ValidateProviderResponse, Verdict,
        v5,
    },
};
use prost::Message;

use crate::{
    DataSource, Error, Resource, channel::Channel, error::heed, process::Process, schema::Schemas,
};

/// Providers switch features on by their host's version. This one brought write-only attributes.
const TERRAFORM_VERSION: &str = "1.11.0";

/// A call's name in protocol 5, and in protocol 6.
pub(crate) type Method = (&'static str, &'static str);

/// A running provider. Dropping it kills it.
pub struct Plugin {
    process: Process,
    channel: Channel,
    schemas: Schemas,
}

impl Plugin {
    /// Runs `program`, and asks for its schemas.
    pub async fn start(program: &Path) -> Result<Self, Error> {
        let process = Process::start(program).await?;
        let channel = Channel::connect(&process.socket).await;
        let channel = channel.map_err(|error| Error::Lost(format!("cannot connect: {error}")))?;
        let mut plugin = Self { process, channel, schemas: Schemas::default() };
        let method = ("GetSchema", "GetProviderSchema");
        let described: messages::ProviderSchema = match plugin.protocol() {
            5 => plugin.call::<_, v5::ProviderSchema>(method, Empty {}).await?.into(),
            _ => plugin.call(method, Empty {}).await?,
        };
        heed(&described.diagnostics).map_err(|error| Error::Start(error.to_string()))?;
        plugin.schemas = Schemas::new(described)?;
        Ok(plugin)
    }

    /// Checks the provider's own configuration and hands it over. This comes before any other use.
    pub async fn configure(&self, given: &Value) -> Result<(), Error> {
        let block = &self.schemas.provider;
        let config = block.encode(&block.conform(given).map_err(Error::Refused)?)?;
        let method = ("PrepareProviderConfig", "ValidateProviderConfig");
        let checked: ValidateProviderResponse =
            self.call(method, ValidateProviderRequest { config: config.clone() }).await?;
        heed(&checked.diagnostics)?;
        let request = ConfigureRequest { terraform_version: TERRAFORM_VERSION.into(), config };
        let verdict: Verdict = self.call(("Configure", "ConfigureProvider"), request).await?;
        heed(&verdict.diagnostics)
    }

    /// What it takes and gives.
    pub fn schemas(&self) -> &Schemas {
        &self.schemas
    }

    /// The resource type called `name`.
    pub fn resource(&self, name: &str) -> Option<Resource<'_>> {
        let (name, schema) = self.schemas.resources.get_key_value(name)?;
        Some(Resource { plugin: self, name, schema })
    }

    /// The data source called `name`.
    pub fn data_source(&self, name: &str) -> Option<DataSource<'_>> {
        let (name, schema) = self.schemas.data_sources.get_key_value(name)?;
        Some(DataSource { plugin: self, name, block: &schema.block })
    }

    /// The version of the protocol that it chose.
    pub fn protocol(&self) -> u32 {
        self.process.protocol
    }

    /// Its process ID.
    pub fn process_id(&self) -> u32 {
        self.process.id
    }

    /// Whether it can still be called, as far as is known.
    pub fn is_alive(&self) -> bool {
        self.process.is_running() && self.channel.is_open()
    }

    pub(crate) async fn call<Q, R>(&self, (five, six): Method, request: Q) -> Result<R, Error>
    where
        Q: Message + 'static,
        R: Message + Default + 'static,
    {
        let path = match self.protocol() {
            5 => format!("/{}/{five}", v5::PROVIDER_SERVICE),
            _ => format!("/{}/{six}", messages::PROVIDER_SERVICE),
        };
        match self.channel.call(path, request).await {
            Ok(reply) => Ok(reply),
            Err(status) => {
                let end = self.process.end().await;
                Err(Error::Lost(end.unwrap_or_else(|| status.message().into())))
            }
        }
    }
}
