//! Reads a data source.

use keelson_tfplugin::{
    Value,
    messages::{StateResponse, TypedConfig, Verdict},
};

use crate::{Error, Plugin, error::heed, schema::Block};

/// One of a plugin's data sources.
#[derive(Clone, Copy)]
pub struct DataSource<'a> {
    pub(crate) plugin: &'a Plugin,
    pub(crate) name: &'a str,
    /// What it takes and gives.
    pub block: &'a Block,
}

impl DataSource<'_> {
    /// `given` as a configuration that both the schema and the provider accept.
    pub async fn validate(&self, given: &Value) -> Result<Value, Error> {
        let config = self.block.conform(given).map_err(Error::Refused)?;
        let method = ("ValidateDataSourceConfig", "ValidateDataResourceConfig");
        let verdict: Verdict = self.plugin.call(method, self.request(&config)?).await?;
        heed(&verdict.diagnostics).map(|()| config)
    }

    /// What it gives for a configuration that is valid and wholly known.
    pub async fn read(&self, config: &Value) -> Result<Value, Error> {
        let method = ("ReadDataSource", "ReadDataSource");
        let reply: StateResponse = self.plugin.call(method, self.request(config)?).await?;
        heed(&reply.diagnostics)?;
        let state = self.block.decode(reply.state)?;
        if state.is_null() || !state.is_known() {
            return Err(Error::Protocol("a data source gave a null or unknown result".into()));
        }
        Ok(state)
    }

    fn request(&self, config: &Value) -> Result<TypedConfig, Error> {
        Ok(TypedConfig { type_name: self.name.into(), config: self.block.encode(config)? })
    }
}
