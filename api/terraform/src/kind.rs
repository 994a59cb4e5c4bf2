//! What an attribute holds, and how that is spelt for Terraform and for the API.

use keelson_model::{Timestamp, id::Id};
use keelson_tfplugin::{Type, Value};
use serde_json::Value as Json;

/// Says why some text is not an ID of one type.
pub type IdCheck = fn(&str) -> Result<(), String>;

/// The [`IdCheck`] for `I`.
pub fn id<I: Id>(text: &str) -> Result<(), String> {
    text.parse::<I>().map(drop)
}

/// What an attribute holds.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// The ID of another resource.
    Reference(IdCheck),
    /// An instant, in RFC 3339.
    Time,
    /// Any JSON, which Terraform holds as text.
    Encoded,
    /// YAML or JSON that is sent as text, so that its faults have lines and columns.
    Document,
    Number,
    Flag,
    /// A set of strings.
    Words,
    Map(&'static Kind),
    List(&'static Kind),
    Object(&'static [(&'static str, Kind)]),
}

impl Kind {
    /// Its type in Terraform.
    pub fn cty(self) -> Type {
        match self {
            Self::Text | Self::Reference(_) | Self::Time | Self::Encoded | Self::Document => {
                Type::String
            }
            Self::Number => Type::Number,
            Self::Flag => Type::Bool,
            Self::Words => Type::Set(Type::String.into()),
            Self::Map(element) => Type::Map(element.cty().into()),
            Self::List(element) => Type::List(element.cty().into()),
            Self::Object(all) => {
                Type::Object(all.iter().map(|(name, kind)| ((*name).into(), kind.cty())).collect())
            }
        }
    }

    /// A known value as the API takes it, or what is wrong with it.
    pub fn write(self, value: &Value) -> Result<Json, String> {
        match (self, value.as_str()) {
            (Self::Encoded, Some(text)) => serde_json::from_str(text).map_err(|error| {
                let (line, column) = (error.line(), error.column());
                format!("not JSON, at line {line}, column {column}; write it with `jsonencode`")
            }),
            (Self::Reference(check), Some(text)) => check(text).map(|()| text.into()),
            _ => value.to_json(&self.cty()).map_err(|error| error.to_string()),
        }
    }

    /// A part of a reply as Terraform holds it. What does not fit is null, so that a resource
    /// that has been made always reaches the state.
    pub fn read(self, json: &Json) -> Value {
        match (self, json) {
            (_, Json::Null) => Value::Null,
            (Self::Document, Json::String(text)) => Value::String(text.clone()),
            (Self::Encoded | Self::Document, _) => Value::String(json.to_string()),
            (Self::List(element), Json::Array(all)) => {
                Value::Sequence(all.iter().map(|one| element.read(one)).collect())
            }
            (Self::Map(element), Json::Object(all)) => Value::Mapping(
                all.iter().map(|(key, one)| (key.clone(), element.read(one))).collect(),
            ),
            (Self::Object(all), _) => Value::Mapping(
                all.iter().map(|(name, kind)| ((*name).into(), kind.read(&json[name]))).collect(),
            ),
            _ => Value::from_json(json, &self.cty()).unwrap_or_default(),
        }
    }

    /// Whether two values are known, and differ in spelling at most.
    pub fn same(self, one: &Value, other: &Value) -> bool {
        fn parse_alike<T: std::str::FromStr + PartialEq>(one: &str, other: &str) -> bool {
            one.parse::<T>().is_ok_and(|one| other.parse::<T>().is_ok_and(|other| one == other))
        }
        match (self, one, other) {
            _ if one == other => one.is_known(),
            (Self::Encoded | Self::Document, Value::String(one), Value::String(other)) => {
                parse_alike::<Json>(one, other)
            }
            (Self::Time, Value::String(one), Value::String(other)) => {
                parse_alike::<Timestamp>(one, other)
            }
            (_, Value::Number(one), Value::Number(other)) => parse_alike::<f64>(one, other),
            _ => false,
        }
    }
}
