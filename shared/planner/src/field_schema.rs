//! Questions about the part of a kind's JSON Schema that describes one value.

use serde_json::Value as Json;

/// The schema of one place in a spec. `None` inside admits anything.
#[derive(Clone, Copy)]
pub(crate) struct FieldSchema<'a>(Option<&'a Json>);

impl<'a> FieldSchema<'a> {
    pub const ANY: Self = Self(None);

    pub fn new(schema: &'a Json) -> Self {
        Self(schema.is_object().then_some(schema))
    }

    pub fn is_any(self) -> bool {
        self.0.is_none()
    }

    /// Whether a value of the JSON Schema type `name` may stand here.
    pub fn admits(self, name: &str) -> bool {
        let Some(schema) = self.0 else { return true };
        if let Some(branches) = branches(schema) {
            return branches.iter().any(|branch| Self::new(branch).admits(name));
        }
        match &schema["type"] {
            Json::String(only) => only == name,
            Json::Array(several) => several.iter().any(|one| one == name),
            _ => true,
        }
    }

    /// Whether a number or boolean here can only be meant as text.
    pub fn wants_text_for(self, value: &crate::Value) -> bool {
        let admitted = match value {
            crate::Value::Bool(_) => self.admits("boolean"),
            crate::Value::Number(_) => self.admits("number") || self.admits("integer"),
            _ => true,
        };
        !admitted && self.admits("string")
    }

    /// The schema of the entry `key` of a map here.
    pub fn entry(self, key: &str) -> Self {
        self.inside(&|schema| {
            let other = || schema.get("additionalProperties").filter(|other| other.is_object());
            schema["properties"].get(key).or_else(other)
        })
    }

    /// The schema of the items of a list here.
    pub fn item(self) -> Self {
        self.inside(&|schema| schema.get("items"))
    }

    /// The keys of a map here, if it takes no others.
    pub fn closed_keys(self) -> Option<Vec<&'a str>> {
        let schema = self.0.filter(|schema| schema["additionalProperties"] == false)?;
        let keys = schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys());
        Some(keys.map(String::as_str).collect())
    }

    fn inside(self, child: &dyn Fn(&'a Json) -> Option<&'a Json>) -> Self {
        let Some(schema) = self.0 else { return self };
        match branches(schema) {
            Some(branches) => (branches.iter().map(|branch| Self::new(branch).inside(child)))
                .find(|found| !found.is_any())
                .unwrap_or(Self::ANY),
            None => child(schema).map_or(Self::ANY, Self::new),
        }
    }
}

fn branches(schema: &Json) -> Option<&Vec<Json>> {
    schema.get("oneOf").or_else(|| schema.get("anyOf"))?.as_array()
}
