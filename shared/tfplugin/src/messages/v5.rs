//! The messages in which protocol 5 differs: a schema has no nested attributes, and gives their
//! field's number to `write_only`. Each converts to its namesake in protocol 6.

use std::collections::BTreeMap;

use super::{Diagnostic, ServerCapabilities};

/// The gRPC service of a provider.
pub const PROVIDER_SERVICE: &str = "tfplugin5.Provider";

/// The reply to `GetSchema`.
#[derive(Clone, PartialEq, prost::Message)]
pub struct ProviderSchema {
    #[prost(message, optional, tag = 1)]
    provider: Option<Schema>,
    #[prost(btree_map = "string, message", tag = 2)]
    resource_schemas: BTreeMap<String, Schema>,
    #[prost(btree_map = "string, message", tag = 3)]
    data_source_schemas: BTreeMap<String, Schema>,
    #[prost(message, repeated, tag = 4)]
    diagnostics: Vec<Diagnostic>,
    #[prost(message, optional, tag = 6)]
    capabilities: Option<ServerCapabilities>,
}

#[derive(Clone, PartialEq, prost::Message)]
struct Schema {
    #[prost(int64, tag = 1)]
    version: i64,
    #[prost(message, optional, tag = 2)]
    block: Option<Block>,
}

#[derive(Clone, PartialEq, prost::Message)]
struct Block {
    #[prost(message, repeated, tag = 2)]
    attributes: Vec<Attribute>,
    #[prost(message, repeated, tag = 3)]
    block_types: Vec<NestedBlock>,
    #[prost(string, tag = 4)]
    description: String,
}

#[derive(Clone, PartialEq, prost::Message)]
struct NestedBlock {
    #[prost(string, tag = 1)]
    type_name: String,
    #[prost(message, optional, tag = 2)]
    block: Option<Block>,
    #[prost(int32, tag = 3)]
    nesting: i32,
    #[prost(int64, tag = 4)]
    min_items: i64,
    #[prost(int64, tag = 5)]
    max_items: i64,
}

#[derive(Clone, PartialEq, prost::Message)]
struct Attribute {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(bytes, tag = 2)]
    type_json: Vec<u8>,
    #[prost(string, tag = 3)]
    description: String,
    #[prost(bool, tag = 4)]
    required: bool,
    #[prost(bool, tag = 5)]
    optional: bool,
    #[prost(bool, tag = 6)]
    computed: bool,
    #[prost(bool, tag = 7)]
    sensitive: bool,
    #[prost(bool, tag = 10)]
    write_only: bool,
}

impl From<ProviderSchema> for super::ProviderSchema {
    fn from(old: ProviderSchema) -> Self {
        let all = |schemas: BTreeMap<String, Schema>| {
            schemas.into_iter().map(|(name, schema)| (name, schema.into())).collect()
        };
        Self {
            provider: old.provider.map(Into::into),
            resource_schemas: all(old.resource_schemas),
            data_source_schemas: all(old.data_source_schemas),
            diagnostics: old.diagnostics,
            capabilities: old.capabilities,
        }
    }
}

impl From<Schema> for super::Schema {
    fn from(old: Schema) -> Self {
        Self { version: old.version, block: old.block.map(Into::into) }
    }
}

impl From<Block> for super::Block {
    fn from(old: Block) -> Self {
        let attribute = |old: Attribute| super::Attribute {
            name: old.name,
            type_json: old.type_json,
            description: old.description,
            required: old.required,
            optional: old.optional,
            computed: old.computed,
            sensitive: old.sensitive,
            nested_type: None,
            write_only: old.write_only,
        };
        let nested = |old: NestedBlock| super::NestedBlock {
            type_name: old.type_name,
            block: old.block.map(Into::into),
            nesting: old.nesting,
            min_items: old.min_items,
            max_items: old.max_items,
        };
        Self {
            attributes: old.attributes.into_iter().map(attribute).collect(),
            block_types: old.block_types.into_iter().map(nested).collect(),
            description: old.description,
        }
    }
}
