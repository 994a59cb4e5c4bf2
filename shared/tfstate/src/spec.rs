//! Picks out of an object's attributes what a spec may set, and notes which parts are sensitive.

use keelson_model::resource::KindInfo;
use serde_json::{Map, Value};

use crate::file::Object;

/// A value whose leaves are yet to become literals, references or secrets.
pub(crate) enum Draft {
    Leaf { value: Value, sensitive: bool },
    List(Vec<Draft>),
    Map(Vec<(String, Draft)>),
}

impl Draft {
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Leaf { value, .. } => value.as_str().into_iter().collect(),
            Self::List(items) => items.iter().flat_map(Self::texts).collect(),
            Self::Map(entries) => entries.iter().flat_map(|(_, entry)| entry.texts()).collect(),
        }
    }
}

/// Every field that can be set is given, even where the provider chose its value: left out, it
/// could fall back to a default, and that may replace the object.
pub(crate) fn draft(object: &Object, kind: &KindInfo) -> Draft {
    // Only Terraform's older SDK offers `id` as a field. It refuses it when it is set.
    let old_sdk = kind.schema["properties"]["id"]["x-computed"] == true;
    let mut attributes = object.attributes.clone();
    if old_sdk {
        attributes.shift_remove("id");
    }
    let place = Place { schema: &kind.schema, marks: object.instance.sensitive_paths(), old_sdk };
    place.map(&attributes, false)
}

/// A value that has no schema, such as an output's.
pub(crate) fn untyped(value: &Value, sensitive: bool) -> Draft {
    Place { schema: &Value::Null, marks: Vec::new(), old_sdk: false }.value(value, sensitive)
}

struct Place<'a> {
    schema: &'a Value,
    /// What is left of the sensitive paths that lead through here.
    marks: Vec<Vec<&'a Value>>,
    old_sdk: bool,
}

impl<'a> Place<'a> {
    fn value(&self, value: &Value, sensitive: bool) -> Draft {
        let sensitive = sensitive
            || self.schema["x-sensitive"] == true
            || self.marks.iter().any(|path| path.is_empty());
        match self.unwrapped(value) {
            Value::Array(items) => {
                let item = |(index, item): (usize, &Value)| {
                    // A set's item is named by its value, and a dynamic list's may be too.
                    let leads = |step: &Value| step.as_u64().is_none_or(|at| at == index as u64);
                    self.step(&self.schema["items"], leads).value(item, sensitive)
                };
                Draft::List(items.iter().enumerate().map(item).collect())
            }
            Value::Object(entries) => self.map(entries, sensitive),
            leaf => Draft::Leaf { value: leaf.clone(), sensitive },
        }
    }

    fn map(&self, entries: &Map<String, Value>, sensitive: bool) -> Draft {
        let fields = self.schema["properties"].as_object();
        let entry = |(key, value): (&String, &Value)| {
            let schema = match fields {
                Some(fields) => fields.get(key).filter(|_| self.is_set(key, value))?,
                None => &self.schema["additionalProperties"],
            };
            Some((key.clone(), self.step(schema, |step| step == key).value(value, sensitive)))
        };
        Draft::Map(entries.iter().filter_map(entry).collect())
    }

    fn is_set(&self, field: &str, value: &Value) -> bool {
        let required =
            self.schema["required"].as_array().is_some_and(|all| all.contains(&field.into()));
        // The older SDK stores these for a field that was left out, and may refuse them as given.
        let blank = self.old_sdk
            && (value == ""
                || value.as_array().is_some_and(Vec::is_empty)
                || value.as_object().is_some_and(Map::is_empty));
        !value.is_null() && (required || !blank)
    }

    /// State keeps a value of a dynamic type beside that type.
    fn unwrapped<'v>(&self, value: &'v Value) -> &'v Value {
        let declared = self.schema.is_object() || *self.schema == true;
        let dynamic = declared && self.schema.get("type").is_none();
        let is_pair = value.as_object().is_some_and(|it| it.len() == 2 && it.contains_key("type"));
        value.get("value").filter(|_| dynamic && is_pair).unwrap_or(value)
    }

    fn step(&self, schema: &'a Value, leads: impl Fn(&Value) -> bool) -> Self {
        let rest = |path: &Vec<&'a Value>| match path.split_first()? {
            // A whole item of a set cannot be followed into, so all of it is sensitive.
            (first, _) if first.is_object() && leads(first) => Some(Vec::new()),
            (first, rest) => leads(first).then(|| rest.to_vec()),
        };
        Self { schema, marks: self.marks.iter().filter_map(rest).collect(), old_sdk: self.old_sdk }
    }
}
