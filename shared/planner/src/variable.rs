//! Variables: their types, and the values that a plan is given for them.

use std::sync::Arc;

use indexmap::IndexMap;
use keelson_model::{Fault, json, limits::FAULTS, name::excerpt};

use crate::{
    Document,
    faults::Speller,
    kind::Fields,
    template::Template,
    value::{Entries, Numeral, Value},
};

pub(crate) type Variables = IndexMap<Arc<str>, Variable>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variable {
    pub kind: Type,
    pub default: Option<Value>,
    pub sensitive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Type {
    String,
    Number,
    Integer,
    Bool,
    List,
    Map,
    #[default]
    Any,
}

impl Type {
    pub const NAMES: [(&str, Self); 8] = [
        ("string", Self::String),
        ("number", Self::Number),
        ("integer", Self::Integer),
        ("bool", Self::Bool),
        ("boolean", Self::Bool),
        ("list", Self::List),
        ("map", Self::Map),
        ("any", Self::Any),
    ];

    /// The type of a variable that declares only this default.
    pub fn of(default: &Value) -> Self {
        match default {
            Value::String(_) => Self::String,
            Value::Number(_) => Self::Number,
            Value::Bool(_) => Self::Bool,
            Value::List(_) => Self::List,
            Value::Map(_) => Self::Map,
            _ => Self::Any,
        }
    }

    /// `value` as this type. The message never quotes it.
    pub fn convert(self, value: &Value) -> Result<Value, String> {
        let converted = match (self, value) {
            (Self::String, _) => value.text().map(Value::from),
            (Self::Number | Self::Integer, Value::String(text)) => {
                Numeral::parse(text.trim()).map(Value::Number)
            }
            (Self::Bool | Self::List | Self::Map, Value::String(text)) => {
                Document::parse(text).ok().map(|document| document.root.to_value())
            }
            _ => Some(value.clone()),
        };
        converted
            .filter(|converted| self.admits(converted))
            .ok_or_else(|| format!("expected {}, found {}", self.example(), value.type_name()))
    }

    fn admits(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Integer, Value::Number(number)) => number.is_whole(),
            _ => self == Self::Any || self == Self::of(value),
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::String => "a string",
            Self::Number => "a number",
            Self::Integer => "a whole number",
            Self::Bool => "true or false",
            Self::List => "a list such as [a, b]",
            Self::Map => "a map such as {a: 1}",
            Self::Any => "a value",
        }
    }
}

impl Variable {
    /// Its value in a module that is given `input`, which is null if it was left out.
    pub fn take(&self, name: &str, mut input: Template) -> Result<Template, String> {
        let wrong = |cause| format!("the input `{name}` has the wrong type: {cause}");
        // What a resource will report has no type yet, and the field that it ends in checks it.
        let is_open = input.holes.iter().any(|hole| hole.path.is_empty());
        input.value = match input.value.inner() {
            _ if is_open => input.value.clone(),
            Value::Unknown => input.value.clone(),
            Value::Null => (self.default.clone())
                .ok_or_else(|| format!("the input `{name}` has no default; give it a value"))?,
            // Hiding it from here on would not take it out of the file, or out of the history.
            value
                if self.sensitive
                    && input.holes.is_empty()
                    && !value.has_unknown()
                    && !input.value.has_sensitive() =>
            {
                return Err(format!(
                    "the input `{name}` is a secret field of its module: give it `{{secret: NAME}}` \
                     or a reference to something sensitive, never a literal"
                ));
            }
            value => {
                self.kind.convert(value).map_err(wrong)?.sensitive_if(input.value.is_sensitive())
            }
        };
        Ok(if self.sensitive { input.hidden() } else { input })
    }
}

/// A map with the value of every variable. Faults point into the request, not the file.
pub(crate) fn bind(declared: &Variables, supplied: &Fields) -> Result<Value, Vec<Fault>> {
    let fault =
        |name: &str, message| Fault::new(json::pointer("/variables", &excerpt(name)), message);
    let mut speller = Speller::default();
    let mut faults: Vec<_> = (supplied.keys().filter(|name| !declared.contains_key(name.as_str())))
        .take(FAULTS)
        .map(|name| fault(name, speller.unknown("variable", name, declared.keys().map(|k| &**k))))
        .collect();
    let mut values = Entries::with_capacity(declared.len());
    for (name, variable) in declared {
        let value = match supplied.get(&**name).filter(|value| !value.is_null()) {
            Some(value) => (variable.kind.convert(&value.into()))
                .map_err(|cause| format!("the variable `{name}` has the wrong type: {cause}")),
            None => (variable.default.clone())
                .ok_or_else(|| format!("the variable `{name}` has no default; give it a value")),
        };
        match value {
            Ok(value) => drop(values.insert(name.clone(), value.sensitive_if(variable.sensitive))),
            Err(message) => faults.push(fault(name, message)),
        }
    }
    faults.truncate(FAULTS);
    if faults.is_empty() { Ok(Value::Map(Arc::new(values))) } else { Err(faults) }
}
