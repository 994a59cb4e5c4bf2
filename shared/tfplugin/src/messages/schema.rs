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
    /// The blocks inside it.
    #[prost(message, repeated, tag = 3)]
    pub block_types: Vec<NestedBlock>,
    /// What it is, as plain text.
    #[prost(string, tag = 4)]
    pub description: String,
}

/// A block that stands inside another.
#[derive(Clone, PartialEq, prost::Message)]
pub struct NestedBlock {
    /// Its name.
    #[prost(string, tag = 1)]
    pub type_name: String,
    /// What each one holds.
    #[prost(message, optional, tag = 2)]
    pub block: Option<Block>,
    /// How they are collected.
    #[prost(enumeration = "Nesting", tag = 3)]
    pub nesting: i32,
    /// The fewest that there may be.
    #[prost(int64, tag = 4)]
    pub min_items: i64,
    /// The most that there may be; 0 for no limit.
    #[prost(int64, tag = 5)]
    pub max_items: i64,
}

/// The attributes that stand inside an attribute.
#[derive(Clone, PartialEq, prost::Message)]
pub struct NestedType {
    /// What each object holds.
    #[prost(message, repeated, tag = 1)]
    pub attributes: Vec<Attribute>,
    /// How the objects are collected.
    #[prost(enumeration = "Nesting", tag = 3)]
    pub nesting: i32,
}

/// How nested blocks or objects are collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, prost::Enumeration)]
#[repr(i32)]
pub enum Nesting {
    /// It was not set.
    Invalid = 0,
    /// One or none.
    Single = 1,
    /// In order.
    List = 2,
    /// In no order.
    Set = 3,
    /// By key.
    Map = 4,
    /// Always one, which is empty if the configuration leaves it out.
    Group = 5,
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
    /// What it holds, in place of a type.
    #[prost(message, optional, tag = 10)]
    pub nested_type: Option<NestedType>,
    /// It is in the configuration alone, and never in a plan or in state.
    #[prost(bool, tag = 11)]
    pub write_only: bool,
}
