//! Checks a value against a JSON Schema that Keelson generated from one of its own types.
//!
//! A general validator reports "no branch of anyOf matched". This one covers only the keywords
//! that our generators emit, and in return names every fault in words that say how to fix it.
//! Messages never quote a value, which may be a secret.

use serde_json::{Map, Value};

use crate::{Fault, Timestamp, json, limits, name};

/// Every fault of `value` against `schema`. `$ref`s are pointers into `schema` itself.
pub fn check(schema: &Value, value: &Value) -> Vec<Fault> {
    let mut walk = Walk { root: schema, path: Vec::new(), faults: Vec::new() };
    walk.value(schema, value);
    walk.faults
}

enum Segment<'a> {
    Key(&'a str),
    Index(usize),
}

struct Walk<'a> {
    root: &'a Value,
    path: Vec<Segment<'a>>,
    faults: Vec<Fault>,
}

impl<'a> Walk<'a> {
    fn fault(&mut self, message: impl Into<String>) {
        let pointer = self.path.iter().fold(String::new(), |parent, segment| match segment {
            Segment::Key(key) => json::pointer(&parent, &name::excerpt(key)),
            Segment::Index(index) => format!("{parent}/{index}"),
        });
        self.faults.push(Fault::new(pointer, message));
    }

    fn inside(&mut self, segment: Segment<'a>, step: impl FnOnce(&mut Self)) {
        if self.faults.len() < limits::FAULTS {
            self.path.push(segment);
            step(self);
            self.path.pop();
        }
    }

    fn resolve(&self, schema: &'a Value) -> &'a Value {
        let target = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#'));
        target.and_then(|pointer| self.root.pointer(pointer)).unwrap_or(schema)
    }

    fn value(&mut self, schema: &'a Value, value: &'a Value) {
        let schema = self.resolve(schema);
        if let Some(branches) = branches(schema) {
            return self.one_of(branches, value);
        }
        if !admits_type(schema, value) {
            return self.wrong_type(&[schema], value);
        }
        if let Some(words) = schema["enum"].as_array().filter(|words| !words.contains(value)) {
            return self.unknown_word(words.iter(), value);
        }
        if schema.get("const").is_some_and(|word| word != value) {
            return self.unknown_word([&schema["const"]].into_iter(), value);
        }
        match value {
            Value::Object(fields) => self.object(schema, fields),
            Value::Array(items) => self.list(schema, items),
            Value::String(text) if schema.get("type").is_some() => self.text(schema, text),
            Value::Number(number) => self.number(schema, number.as_f64()),
            _ => {}
        }
    }

    /// Reports the faults of the branch that the value comes closest to.
    fn one_of(&mut self, branches: &'a [Value], value: &'a Value) {
        let branches: Vec<_> = branches.iter().map(|branch| self.resolve(branch)).collect();
        let words: Vec<_> = branches.iter().filter_map(|branch| branch.get("const")).collect();
        if words.len() == branches.len() && !words.contains(&value) {
            return self.unknown_word(words.into_iter(), value);
        }
        let before = self.faults.len();
        let mut closest: Option<Vec<Fault>> = None;
        for branch in branches.iter().filter(|branch| admits_type(branch, value)) {
            self.value(branch, value);
            let faults = self.faults.split_off(before);
            if closest.as_ref().is_none_or(|best| faults.len() < best.len()) {
                closest = Some(faults);
            }
        }
        match closest {
            Some(faults) => self.faults.extend(faults),
            None => self.wrong_type(&branches, value),
        }
    }

    fn wrong_type(&mut self, schemas: &[&Value], value: &Value) {
        let mut expected: Vec<_> = (schemas.iter().flat_map(|schema| types(schema)))
            .filter_map(|kind| match kind {
                "boolean" => Some("true or false"),
                "integer" => Some("a whole number"),
                "number" => Some("a number"),
                "string" => Some("a string"),
                "array" => Some("a list"),
                "object" => Some("a map"),
                _ => None,
            })
            .collect();
        expected.dedup();
        self.fault(format!("expected {}, found {}", expected.join(" or "), json::type_name(value)));
    }

    fn unknown_word(&mut self, words: impl Iterator<Item = &'a Value>, value: &Value) {
        let words: Vec<_> = words.filter_map(Value::as_str).collect();
        let nearest = value.as_str().and_then(|text| name::nearest(text, words.iter().copied()));
        let hint = nearest.map(|word| format!("; did you mean `{word}`?")).unwrap_or_default();
        self.fault(format!("expected one of: {}{hint}", words.join(", ")));
    }

    fn object(&mut self, schema: &'a Value, fields: &'a Map<String, Value>) {
        let known = schema["properties"].as_object();
        for (key, value) in fields {
            let declared = known.and_then(|known| known.get(key));
            self.inside(Segment::Key(key), |walk| {
                match (declared, &schema["additionalProperties"]) {
                    (Some(field), _) => walk.value(field, value),
                    (None, Value::Bool(false)) => {
                        let names = known.into_iter().flat_map(Map::keys).map(String::as_str);
                        walk.fault(name::unknown("field", key, names));
                    }
                    (None, other @ Value::Object(_)) => walk.value(other, value),
                    (None, _) => {}
                }
            });
        }
        let required = schema["required"].as_array().into_iter().flatten();
        for key in required.filter_map(Value::as_str).filter(|key| !fields.contains_key(*key)) {
            self.inside(Segment::Key(key), |walk| walk.fault(format!("missing field `{key}`")));
        }
        self.count(schema, ("minProperties", "maxProperties"), fields.len(), "entries");
    }

    fn list(&mut self, schema: &'a Value, items: &'a [Value]) {
        self.count(schema, ("minItems", "maxItems"), items.len(), "items");
        if let Some(item_schema) = schema.get("items") {
            for (index, item) in items.iter().enumerate() {
                self.inside(Segment::Index(index), |walk| walk.value(item_schema, item));
            }
        }
    }

    fn text(&mut self, schema: &Value, text: &str) {
        if text.contains('\0') {
            self.fault("this field cannot hold the character U+0000; remove it");
        }
        self.count(schema, ("minLength", "maxLength"), text.chars().count(), "characters");
        if let (Some("date-time"), Err(message)) =
            (schema["format"].as_str(), text.parse::<Timestamp>())
        {
            self.fault(message);
        }
    }

    fn count(&mut self, schema: &Value, (least, most): (&str, &str), count: usize, unit: &str) {
        match (schema[least].as_u64(), schema[most].as_u64()) {
            (Some(1), _) if count == 0 => self.fault("must not be empty"),
            (Some(least), _) if (count as u64) < least => {
                self.fault(format!("has {count} {unit}; at least {least} are needed"));
            }
            (_, Some(most)) if count as u64 > most => {
                self.fault(format!("has {count} {unit}; the limit is {most}"));
            }
            _ => {}
        }
    }

    fn number(&mut self, schema: &Value, number: Option<f64>) {
        let beyond = |keyword: &str, past: fn(f64, f64) -> bool| {
            let bound = schema[keyword].as_f64()?;
            number.is_none_or(|number| past(number, bound)).then_some(bound)
        };
        if let Some(most) = beyond("maximum", |number, bound| number > bound) {
            self.fault(format!("must be at most {most}"));
        } else if let Some(least) = beyond("minimum", |number, bound| number < bound) {
            self.fault(format!("must be at least {least}"));
        } else if let Some(floor) = beyond("exclusiveMinimum", |number, bound| number <= bound) {
            self.fault(format!("must be more than {floor}"));
        }
    }
}

fn branches(schema: &Value) -> Option<&[Value]> {
    schema.get("oneOf").or_else(|| schema.get("anyOf"))?.as_array().map(Vec::as_slice)
}

fn types(schema: &Value) -> impl Iterator<Item = &str> {
    let listed = match &schema["type"] {
        Value::Array(kinds) => kinds.as_slice(),
        one => std::slice::from_ref(one),
    };
    listed.iter().filter_map(Value::as_str)
}

fn admits_type(schema: &Value, value: &Value) -> bool {
    let fits = |kind: &str| match (kind, value) {
        ("integer", Value::Number(number)) => number.is_i64() || number.is_u64(),
        ("null", Value::Null)
        | ("boolean", Value::Bool(_))
        | ("number", Value::Number(_))
        | ("string", Value::String(_))
        | ("array", Value::Array(_))
        | ("object", Value::Object(_)) => true,
        _ => false,
    };
    schema.get("type").is_none() || types(schema).any(fits)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_fault_is_listed_with_its_pointer() {
        let schema = json!({
            "type": "object",
            "additionalProperties": false,
            "required": ["kind"],
            "properties": {
                "kind": {"type": "string"},
                "mode": {"type": "string", "enum": ["normal", "destroy"]},
                "retry": {"oneOf": [{"type": "null"}, {"$ref": "#/$defs/Retry"}]},
                "tags": {"type": "array", "items": {"type": "string", "maxLength": 2}},
            },
            "$defs": {"Retry": {"type": "object", "properties": {
                "attempts": {"type": "integer", "minimum": 1},
            }}},
        });
        let value = json!({
            "knd": "x", "mode": "destory", "retry": {"attempts": 0}, "tags": [1, "abc", "\0"],
        });
        let faults: Vec<_> = check(&schema, &value).iter().map(Fault::to_string).collect();
        assert_eq!(
            faults,
            [
                "/knd: unknown field `knd`; did you mean `kind`?",
                "/mode: expected one of: normal, destroy; did you mean `destroy`?",
                "/retry/attempts: must be at least 1",
                "/tags/0: expected a string, found a number",
                "/tags/1: has 3 characters; the limit is 2",
                "/tags/2: this field cannot hold the character U+0000; remove it",
                "/kind: missing field `kind`",
            ]
        );
        assert_eq!(check(&schema, &json!({"kind": "x", "retry": null})), []);
    }
}
