//! A YAML or JSON file as a tree that remembers where each key and value was.

pub(crate) mod bundle;
mod encoding;
mod syntax;
mod yaml;

use std::{fmt, sync::Arc};

pub use bundle::file_pointer;
pub use encoding::decode;
use indexmap::IndexMap;
use keelson_model::{Fault, json, limits::NESTING};
use serde_json::Value as Json;

use crate::{Value, limits::KEY_BYTES};

/// A parsed file, with aliases and merge keys resolved. Cloning is cheap.
#[derive(Clone)]
pub struct Document {
    pub(crate) root: Node,
    /// A map of the module files by path, or null if none came with it.
    files: Node,
    /// Why JSON that came already parsed is not acceptable.
    pub(crate) refusal: Option<Fault>,
}

/// A line and a column, from 1.
pub(crate) type Position = (u32, u32);

#[derive(Clone)]
pub(crate) struct Node {
    pub content: Content,
    pub position: Option<Position>,
}

#[derive(Clone)]
pub(crate) enum Content {
    /// What a scalar means, and how it was typed.
    Scalar(Value, Arc<str>),
    List(Arc<Vec<Node>>),
    Map(Arc<Members>),
}

pub(crate) type Members = IndexMap<Arc<str>, Member>;

#[derive(Clone)]
pub(crate) struct Member {
    pub key_position: Option<Position>,
    pub node: Node,
}

impl Document {
    /// Reads YAML or JSON.
    pub fn parse(text: &str) -> Result<Self, Vec<Fault>> {
        yaml::parse(text).map(|root| Self { root, files: Node::null(), refusal: None })
    }

    /// A document without positions, whose faults have only pointers.
    pub fn from_json(json: &Json) -> Self {
        match Node::from_json(json, 0) {
            Ok(root) => Self { root, files: Node::null(), refusal: None },
            Err(fault) => Self { root: Node::null(), files: Node::null(), refusal: Some(fault) },
        }
    }

    /// The document as JSON. `no` and `007` are strings, and `1.10` keeps its spelling.
    ///
    /// `serde_json` respells exponents, which would corrupt a variable such as `commit: 12e34`.
    /// A top-level value like that is given as a string, for its declared type to convert.
    pub fn to_json(&self) -> Json {
        let Content::Map(members) = &self.root.content else {
            return self.root.to_value().revealed();
        };
        let as_typed = |node: &Node| match (node.to_value().revealed(), node.text()) {
            (Json::Number(number), Some(typed)) if number.as_str() != typed => typed.into(),
            (json, _) => json,
        };
        members.iter().map(|(key, member)| (key.to_string(), as_typed(&member.node))).collect()
    }

    /// `fault`, at the line and column that its pointer leads to.
    pub fn locate(&self, fault: Fault) -> Fault {
        match self.position(&fault.pointer, fault.message.starts_with("unknown field")) {
            Some((line, column)) => fault.at(line, column),
            None => fault,
        }
    }

    /// Where `pointer` leads, or the nearest place above it that exists. That is the key's
    /// position if `at_key`, or if the value is not a scalar.
    pub(crate) fn position(&self, pointer: &str, at_key: bool) -> Option<Position> {
        let (mut node, pointer) = match pointer.strip_prefix(bundle::FILES) {
            Some(rest) if rest.starts_with('/') && !self.files.is_null() => (&self.files, rest),
            _ => (&self.root, pointer),
        };
        let mut key_position = node.position;
        for segment in segments(pointer) {
            let next = match &node.content {
                Content::Map(members) => {
                    members.get(segment.as_str()).map(|member| (&member.node, member.key_position))
                }
                Content::List(items) => (segment.parse().ok())
                    .and_then(|index: usize| items.get(index))
                    .map(|item| (item, item.position)),
                Content::Scalar(..) => return node.position,
            };
            let Some(next) = next else { return key_position };
            (node, key_position) = next;
        }
        if at_key || node.text().is_none() { key_position } else { node.position }
    }
}

// A file of variables holds sensitive values, and nothing in it says which.
impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").finish_non_exhaustive()
    }
}

/// The keys in a JSON pointer.
pub(crate) fn segments(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|segment| segment.replace("~1", "/").replace("~0", "~"))
}

fn check_key(key: &str) -> Result<(), String> {
    if key.len() > KEY_BYTES {
        return Err(format!("a key has {} bytes; the limit is {KEY_BYTES}", key.len()));
    }
    if json::is_reserved_key(key) {
        return Err("keys that start with `$serde_json::private::` are reserved".into());
    }
    Ok(())
}

fn too_deep() -> String {
    format!("nested more than {NESTING} levels deep")
}

impl Node {
    fn null() -> Self {
        Self { content: Content::Scalar(Value::Null, "".into()), position: None }
    }

    fn from_json(json: &Json, depth: usize) -> Result<Self, Fault> {
        let content = match json {
            Json::Array(_) | Json::Object(_) if depth == NESTING => {
                return Err(Fault::new("", too_deep()));
            }
            Json::Array(items) => {
                let nodes = items.iter().enumerate().map(|(index, item)| {
                    Self::from_json(item, depth + 1).map_err(|f| f.under(&format!("/{index}")))
                });
                Content::List(Arc::new(nodes.collect::<Result<_, _>>()?))
            }
            Json::Object(fields) => {
                let mut members = Members::with_capacity(fields.len());
                for (key, value) in fields {
                    check_key(key).map_err(|message| Fault::new("", message))?;
                    let node = Self::from_json(value, depth + 1)
                        .map_err(|fault| fault.under(&json::pointer("", key)))?;
                    members.insert(key.as_str().into(), Member { key_position: None, node });
                }
                Content::Map(Arc::new(members))
            }
            scalar => {
                let value = Value::from(scalar);
                let typed = match &value {
                    Value::String(text) => text.clone(),
                    other => other.text().unwrap_or_default().into(),
                };
                Content::Scalar(value, typed)
            }
        };
        Ok(Self { content, position: None })
    }

    /// The entries of a map; none for anything else.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        let members = match &self.content {
            Content::Map(members) => Some(members.iter()),
            _ => None,
        };
        members.into_iter().flatten().map(|(key, member)| (&**key, &member.node))
    }

    pub fn member(&self, key: &str) -> Option<&Self> {
        match &self.content {
            Content::Map(members) => members.get(key).map(|member| &member.node),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Scalar(Value::Null, _))
    }

    /// A scalar other than null, as it was typed.
    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(_, typed) if !self.is_null() => Some(typed),
            _ => None,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match &self.content {
            Content::Scalar(value, _) => value.type_name(),
            Content::List(_) => "a list",
            Content::Map(_) => "a map",
        }
    }

    /// The node as plain data, in which `${…}` means nothing.
    pub fn to_value(&self) -> Value {
        match &self.content {
            Content::Scalar(value, _) => value.clone(),
            Content::List(items) => {
                Value::List(Arc::new(items.iter().map(Self::to_value).collect()))
            }
            Content::Map(members) => {
                members.iter().map(|(key, member)| (key.clone(), member.node.to_value())).collect()
            }
        }
    }
}
