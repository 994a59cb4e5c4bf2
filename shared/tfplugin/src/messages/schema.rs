//! What a provider, a resource or a data source takes and gives.

/// A versioned block.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Schema {
    /// Stored with state, for upgrades.
    #[prost(int64, tag = 1)]
    pub version: i64,
    /// The top level.
    #[prost(message, optional, tag = 2)]
    pub block: Option<Block>,
}

/// A set of attributes.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Block {
    /// Its attributes.
    #[prost(message, repeated, tag = 2)]
    pub attributes: Vec<Attribute>,
    /// What it is, as plain text.
    #[prost(string, tag = 4)]
    pub description: String,
}

/// One named value.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Attribute {
    /// Its name.
    #[prost(string, tag = 1)]
    pub name: String,
    /// Its [`Type`](crate::Type), as JSON.
    #[prost(bytes, tag = 2)]
    pub type_json: Vec<u8>,
    /// What it is, as plain text.
    #[prost(string, tag = 3)]
    pub description: String,
    /// The configuration must set it.
    #[prost(bool, tag = 4)]
    pub required: bool,
    /// The configuration may set it.
    #[prost(bool, tag = 5)]
    pub optional: bool,
    /// The provider sets it if the configuration does not.
    #[prost(bool, tag = 6)]
    pub computed: bool,
    /// The host hides it.
    #[prost(bool, tag = 7)]
    pub sensitive: bool,
    /// It is in the configuration alone, and never in a plan or in state.
    #[prost(bool, tag = 11)]
    pub write_only: bool,
}
