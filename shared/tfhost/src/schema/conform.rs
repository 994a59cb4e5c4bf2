//! Turns what a user wrote into a configuration of exactly the schema's type.
//!
//! The conversions are Terraform's: between strings, numbers and booleans, and from a list to a set.

use std::collections::BTreeMap;

use keelson_model::{Fault, json, limits, name};
use keelson_tfplugin::{Type, Value};

use super::{Block, Field, Nested, Nesting, compare::equal, entry_type, item_type};

impl Block {
    /// `given`, which has no types of its own, as a configuration. Faults point into it.
    pub fn conform(&self, given: &Value) -> Result<Value, Vec<Fault>> {
        let mut walk = Walk::default();
        let config = walk.block(self, given);
        if walk.faults.is_empty() { Ok(config) } else { Err(walk.faults) }
    }
}

#[derive(Default)]
struct Walk {
    path: Vec<String>,
    faults: Vec<Fault>,
}

impl Walk {
    /// Notes a fault here, and gives a stand-in.
    fn fault(&mut self, message: impl Into<String>) -> Value {
        if self.faults.len() < limits::FAULTS {
            let pointer = self.path.iter().fold(String::new(), |at, key| json::pointer(&at, key));
            self.faults.push(Fault::new(pointer, message));
        }
        Value::Unknown
    }

    fn expected(&mut self, what: &str, found: &Value) -> Value {
        let found = match found {
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Sequence(_) => "a list",
            Value::Mapping(_) => "a map",
            _ => "null",
        };
        self.fault(format!("expected {what}, found {found}"))
    }

    fn inside(&mut self, key: &str, step: impl FnOnce(&mut Self) -> Value) -> (String, Value) {
        self.path.push(key.into());
        let value = step(self);
        (self.path.pop().unwrap_or_default(), value)
    }

    fn items(
        &mut self,
        items: &[Value],
        each: impl Fn(&mut Self, usize, &Value) -> Value,
    ) -> Vec<Value> {
        let item = |(index, item): (usize, &Value)| {
            self.inside(&index.to_string(), |walk| each(walk, index, item)).1
        };
        items.iter().enumerate().map(item).collect()
    }

    fn entries(
        &mut self,
        entries: &BTreeMap<String, Value>,
        each: impl Fn(&mut Self, &str, &Value) -> Value,
    ) -> Value {
        let entry =
            |(key, value): (&String, &Value)| self.inside(key, |walk| each(walk, key, value));
        Value::Mapping(entries.iter().map(entry).collect())
    }

    fn block(&mut self, block: &Block, given: &Value) -> Value {
        let entries = match given {
            Value::Mapping(entries) => entries,
            Value::Unknown => return Value::Unknown,
            other => return self.expected("a map", other),
        };
        let settable = block.fields.iter().filter(|(_, field)| field.settable);
        for key in entries.keys().filter(|key| !block.fields.contains_key(*key)) {
            let known = settable.clone().map(|(name, _)| name.as_str());
            self.inside(key, |walk| walk.fault(name::unknown("field", key, known)));
        }
        let field = |(name, field): (&String, &Field)| {
            self.inside(name, |walk| walk.field(name, field, given.get(name)))
        };
        Value::Mapping(block.fields.iter().map(field).collect())
    }

    fn field(&mut self, name: &str, field: &Field, given: &Value) -> Value {
        let value = match (given, &field.nested) {
            (Value::Null, _) if field.required => {
                return self.fault(format!("missing field `{name}`"));
            }
            (Value::Null, _) => absent(field),
            _ if !field.settable => {
                return self.fault(format!("the provider computes `{name}`; remove this field"));
            }
            (Value::Unknown, _) => return Value::Unknown,
            (_, Some(nested)) => self.nested(nested, given),
            (_, None) => return self.typed(&field.of, given),
        };
        if field.of == Type::Dynamic { dynamic(&value) } else { value }
    }

    fn nested(&mut self, nested: &Nested, given: &Value) -> Value {
        let block = &nested.block;
        let objects = match (nested.nesting, given) {
            (Nesting::List | Nesting::Set, Value::Sequence(items)) => {
                self.items(items, |walk, _, item| walk.block(block, item))
            }
            // As in Terraform's JSON syntax, a lone block needs no list around it.
            (Nesting::List | Nesting::Set, Value::Mapping(_)) if nested.is_block => {
                vec![self.block(block, given)]
            }
            (Nesting::List | Nesting::Set, _) => return self.expected("a list of maps", given),
            (Nesting::Map, Value::Mapping(entries)) => {
                return self.entries(entries, |walk, _, entry| walk.block(block, entry));
            }
            _ => return self.block(block, given),
        };
        match (objects.len(), nested.most) {
            (count, _) if count < nested.least => {
                self.fault(format!("has {count} items; at least {} are needed", nested.least))
            }
            (count, Some(most)) if count > most => {
                self.fault(format!("has {count} items; the limit is {most}"))
            }
            _ if nested.nesting == Nesting::Set => distinct(objects, &block.of),
            _ => Value::Sequence(objects),
        }
    }

    fn typed(&mut self, of: &Type, given: &Value) -> Value {
        match (of, given) {
            (_, Value::Null | Value::Unknown)
            | (Type::String, Value::String(_))
            | (Type::Number, Value::Number(_))
            | (Type::Bool, Value::Bool(_)) => given.clone(),
            (Type::Dynamic, _) => dynamic(given),
            (Type::String, Value::Number(digits)) => Value::String(digits.clone()),
            (Type::String, Value::Bool(flag)) => Value::String(flag.to_string()),
            (Type::String, _) => self.expected("a string", given),
            (Type::Number, Value::String(text)) if text.parse::<serde_json::Number>().is_ok() => {
                Value::Number(text.clone())
            }
            (Type::Number, _) => self.expected("a number", given),
            (Type::Bool, Value::String(text)) if text == "true" || text == "false" => {
                Value::Bool(text == "true")
            }
            (Type::Bool, _) => self.expected("true or false", given),
            (Type::Tuple(all), Value::Sequence(items)) if all.len() != items.len() => {
                self.fault(format!("has {} items; exactly {} are needed", items.len(), all.len()))
            }
            (Type::List(_) | Type::Set(_) | Type::Tuple(_), Value::Sequence(items)) => {
                let items = self.items(items, |walk, at, item| walk.typed(item_type(of, at), item));
                match of {
                    Type::Set(each) => distinct(items, each),
                    _ => Value::Sequence(items),
                }
            }
            (Type::List(_) | Type::Set(_) | Type::Tuple(_), _) => self.expected("a list", given),
            (Type::Map(_) | Type::Object(_), Value::Mapping(entries)) => {
                let mut entries = entries.clone();
                if let Type::Object(all) = of {
                    all.keys().for_each(|key| _ = entries.entry(key.clone()).or_default());
                }
                self.entries(&entries, |walk, key, entry| match of {
                    Type::Object(all) if !all.contains_key(key) => {
                        walk.fault(name::unknown("field", key, all.keys().map(String::as_str)))
                    }
                    _ => walk.typed(entry_type(of, key), entry),
                })
            }
            (Type::Map(_) | Type::Object(_), _) => self.expected("a map", given),
        }
    }
}

/// What a field holds when it is left out.
fn absent(field: &Field) -> Value {
    let Some(nested) = field.nested.as_ref().filter(|nested| nested.is_block) else {
        return Value::Null;
    };
    match nested.nesting {
        Nesting::List | Nesting::Set => Value::Sequence(Vec::new()),
        Nesting::Map => Value::Mapping(BTreeMap::new()),
        Nesting::Group => {
            let fields = nested.block.fields.iter();
            Value::Mapping(fields.map(|(name, field)| (name.clone(), absent(field))).collect())
        }
        Nesting::Single | Nesting::Invalid => Value::Null,
    }
}

fn distinct(items: Vec<Value>, of: &Type) -> Value {
    let mut set: Vec<Value> = Vec::with_capacity(items.len());
    for item in items {
        if !set.iter().any(|earlier| equal(earlier, &item, of)) {
            set.push(item);
        }
    }
    Value::Sequence(set)
}

/// `value` with the type that Terraform gives such a literal.
fn dynamic(value: &Value) -> Value {
    match infer(value) {
        (Type::Dynamic, untyped) => untyped,
        (of, value) => Value::Dynamic(of, value.into()),
    }
}

fn infer(value: &Value) -> (Type, Value) {
    match value {
        Value::Null | Value::Unknown => (Type::Dynamic, value.clone()),
        Value::Bool(_) => (Type::Bool, value.clone()),
        Value::Number(_) => (Type::Number, value.clone()),
        Value::String(_) => (Type::String, value.clone()),
        Value::Dynamic(of, inner) => (of.clone(), (**inner).clone()),
        Value::Sequence(items) => {
            let (types, items) = items.iter().map(infer).unzip();
            (Type::Tuple(types), Value::Sequence(items))
        }
        Value::Mapping(entries) => {
            let entry = |(key, entry): (&String, &Value)| {
                let (of, entry) = infer(entry);
                ((key.clone(), of), (key.clone(), entry))
            };
            let (types, entries) = entries.iter().map(entry).unzip();
            (Type::Object(types), Value::Mapping(entries))
        }
    }
}
