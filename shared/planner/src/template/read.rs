//! Finds the references and secrets in a part of a document.

use std::sync::Arc;

use keelson_model::{limits::PAYLOAD_BYTES, name};

use super::{Hole, Piece, Source, Template};
use crate::{
    Value,
    document::{Content, Members, Node},
    faults::Faults,
    field_schema::FieldSchema,
    limits::Budget,
    reference::{self, Part},
};

impl Template {
    /// The template that `node`, which is at `pointer`, spells.
    pub fn read(
        node: &Node,
        schema: FieldSchema<'_>,
        pointer: &str,
        budget: &mut Budget,
        faults: &mut Faults,
    ) -> Self {
        let mut reader = Reader { pointer, path: Vec::new(), holes: Vec::new(), budget, faults };
        let value = reader.node(node, schema);
        Self { value, holes: reader.holes }
    }

    /// As [`read`](Self::read), for a map whose keys are names, so that `secret` is just another.
    pub fn read_entries(
        node: Option<&Node>,
        pointer: &str,
        budget: &mut Budget,
        faults: &mut Faults,
    ) -> Self {
        let mut reader = Reader { pointer, path: Vec::new(), holes: Vec::new(), budget, faults };
        let value = match node.map(|node| &node.content) {
            Some(Content::Map(members)) => reader.map(members, FieldSchema::ANY),
            _ => Value::Map(Arc::default()),
        };
        Self { value, holes: reader.holes }
    }
}

struct Reader<'a> {
    pointer: &'a str,
    path: Vec<Arc<str>>,
    holes: Vec<Hole>,
    budget: &'a mut Budget,
    faults: &'a mut Faults,
}

impl Reader<'_> {
    fn node(&mut self, node: &Node, schema: FieldSchema<'_>) -> Value {
        match &node.content {
            _ if self.budget.is_spent() => Value::Unknown,
            Content::Scalar(Value::String(text), _) if text.contains("${") => {
                self.string(text, schema)
            }
            Content::Scalar(value, typed) if schema.wants_text_for(value) => {
                Value::String(typed.clone())
            }
            Content::Scalar(value, _) => value.clone(),
            Content::List(items) => {
                let schema = schema.item();
                let values = (items.iter().enumerate())
                    .map(|(index, item)| self.child(index.to_string().into(), item, schema));
                Value::List(Arc::new(values.collect()))
            }
            Content::Map(members) => match secret_name(members) {
                Some(name) => self.secret(name, schema),
                None => self.map(members, schema),
            },
        }
    }

    fn map(&mut self, members: &Members, schema: FieldSchema<'_>) -> Value {
        let entries = members.iter().map(|(key, member)| {
            let key = self.key(key);
            (key.clone(), self.child(key.clone(), &member.node, schema.entry(&key)))
        });
        entries.collect()
    }

    fn child(&mut self, key: Arc<str>, node: &Node, schema: FieldSchema<'_>) -> Value {
        self.path.push(key);
        let value = self.node(node, schema);
        self.path.pop();
        value
    }

    fn key(&mut self, key: &Arc<str>) -> Arc<str> {
        if !key.contains("${") {
            return key.clone();
        }
        if let Ok([Part::Text(unescaped)]) = reference::parts(key).as_deref() {
            return unescaped.as_str().into();
        }
        if !self.faults.is_full() {
            let pointer = keelson_model::json::pointer(&self.here(), key);
            let message = "a key cannot hold a reference; write `$${` for a literal `${`";
            self.faults.add_at_key(pointer, message);
        }
        key.clone()
    }

    fn string(&mut self, text: &str, schema: FieldSchema<'_>) -> Value {
        if text.len() > PAYLOAD_BYTES {
            return self.fault(format!("is larger than {} MiB", PAYLOAD_BYTES >> 20));
        }
        let parts = match reference::parts(text) {
            Ok(parts) => parts,
            Err(message) => return self.fault(message),
        };
        match parts.as_slice() {
            [Part::Text(unescaped)] => return unescaped.as_str().into(),
            [_, _, ..] if !schema.admits("string") => {
                return self.fault(
                    "text around a reference makes a string, which this field does not take",
                );
            }
            _ => {}
        }
        let pieces = parts.into_iter().map(|part| match part {
            Part::Text(text) => Piece::Known(text.as_str().into()),
            Part::Reference(reference) => Piece::Open(Source::Reference(reference), Value::Unknown),
        });
        self.hole(pieces.collect())
    }

    fn secret(&mut self, name: &Arc<str>, schema: FieldSchema<'_>) -> Value {
        // What stands there is not quoted: it may be the password itself.
        if name::check(name).is_err() {
            return self.fault(
                "`secret` takes the name or ID of a stored secret, written out; not its value, \
                 and not a reference",
            );
        }
        if !schema.admits("string") {
            return self.fault("a secret is a string, which this field does not take");
        }
        self.hole(vec![Piece::Open(Source::Secret(name.clone()), Value::Unknown.sensitive())])
    }

    fn hole(&mut self, pieces: Vec<Piece>) -> Value {
        if let Err(message) = self.budget.charge_nodes(self.path.len() + pieces.len()) {
            return self.fault(message);
        }
        self.holes.push(Hole { path: self.path.as_slice().into(), pieces, sensitive: false });
        Value::Unknown
    }

    fn fault(&mut self, message: impl Into<String>) -> Value {
        if !self.faults.is_full() {
            self.faults.add(self.here(), message);
        }
        Value::Unknown
    }

    fn here(&self) -> String {
        format!("{}{}", self.pointer, super::pointer(&self.path))
    }
}

/// The name in a map of the form `{secret: NAME}`.
fn secret_name(members: &Members) -> Option<&Arc<str>> {
    match &members.get("secret").filter(|_| members.len() == 1)?.node.content {
        Content::Scalar(Value::String(name), _) => Some(name),
        _ => None,
    }
}
