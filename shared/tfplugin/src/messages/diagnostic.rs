//! Errors and warnings, and the attributes that they concern.

/// An error or a warning.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Diagnostic {
    /// Which of the two.
    #[prost(enumeration = "Severity", tag = 1)]
    pub severity: i32,
    /// One line.
    #[prost(string, tag = 2)]
    pub summary: String,
    /// The rest.
    #[prost(string, tag = 3)]
    pub detail: String,
    /// What it concerns, so that the host can show the line.
    #[prost(message, optional, tag = 4)]
    pub attribute: Option<AttributePath>,
}

/// The way from a resource to a part of it.
#[derive(Clone, PartialEq, prost::Message)]
pub struct AttributePath {
    /// From the outside in.
    #[prost(message, repeated, tag = 1)]
    pub steps: Vec<Step>,
}

impl AttributePath {
    /// The path of a top-level attribute.
    pub fn to(name: &str) -> Self {
        Self { steps: vec![Step { selector: Some(Selector::Attribute(name.into())) }] }
    }
}

/// One step of a path.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Step {
    /// Where it goes.
    #[prost(oneof = "Selector", tags = "1, 2, 3")]
    pub selector: Option<Selector>,
}

/// A part of a value.
#[derive(Clone, PartialEq, prost::Oneof)]
pub enum Selector {
    /// An object's attribute.
    #[prost(string, tag = 1)]
    Attribute(String),
    /// A map's element.
    #[prost(string, tag = 2)]
    Key(String),
    /// A list's element.
    #[prost(int64, tag = 3)]
    Index(i64),
}

/// How bad a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, prost::Enumeration)]
#[repr(i32)]
pub enum Severity {
    /// It was not set.
    Invalid = 0,
    /// The call failed.
    Error = 1,
    /// The call succeeded.
    Warning = 2,
}
