//! Values that may be sensitive, or unknown until apply, in whole or in part.

mod encoding;
mod numeral;

use std::{fmt, sync::Arc};

use indexmap::IndexMap;
use keelson_model::{plan::KNOWN_AFTER_APPLY, secret::REDACTED};
pub use numeral::Numeral;
use serde_json::Value as Json;

use crate::kind::Fields;

/// The entries of a map, in the order written.
pub type Entries = IndexMap<Arc<str>, Value>;

/// JSON with two marks. Cloning is cheap. `==` compares marks too; [`Value::same`] does not.
#[derive(Clone, Default, PartialEq)]
pub enum Value {
    /// No value.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A number.
    Number(Numeral),
    /// Text.
    String(Arc<str>),
    /// A list.
    List(Arc<Vec<Value>>),
    /// A map.
    Map(Arc<Entries>),
    /// A value that must not be shown. Make one with [`Value::sensitive`].
    Sensitive(Arc<Value>),
    /// A value that only the apply will reveal.
    Unknown,
}

impl Value {
    /// This value, marked as sensitive as a whole.
    pub fn sensitive(self) -> Self {
        match self {
            Self::Sensitive(_) => self,
            _ => Self::Sensitive(Arc::new(self.unmarked())),
        }
    }

    /// Whether any part is sensitive.
    pub fn has_sensitive(&self) -> bool {
        self.is_sensitive() || self.children().any(Self::has_sensitive)
    }

    /// Whether any part is unknown.
    pub fn has_unknown(&self) -> bool {
        matches!(self.inner(), Self::Unknown) || self.inner().children().any(Self::has_unknown)
    }

    /// Whether both are known and equal, whatever is sensitive in either.
    pub fn same(&self, other: &Self) -> bool {
        self.matches(other, false)
    }

    /// The entry of a map, or the item of a list. A part of a sensitive value is sensitive.
    pub fn get(&self, key: &str) -> Option<Self> {
        match self {
            Self::Map(entries) => entries.get(key).cloned(),
            Self::List(items) => items.get(key.parse::<usize>().ok()?).cloned(),
            Self::Sensitive(inner) => inner.get(key).map(Self::sensitive),
            Self::Unknown => Some(Self::Unknown),
            _ => None,
        }
    }

    /// Plain JSON with nothing hidden. An unknown part is null.
    pub fn revealed(&self) -> Json {
        match self {
            Self::Sensitive(inner) => inner.revealed(),
            Self::Unknown => Json::Null,
            _ => self.to_json(Self::revealed),
        }
    }

    /// JSON that is safe to show: each marked part is replaced by words that say what it is.
    pub fn redacted(&self) -> Json {
        match self {
            Self::Sensitive(_) => REDACTED.into(),
            Self::Unknown => KNOWN_AFTER_APPLY.into(),
            _ => self.to_json(Self::redacted),
        }
    }

    /// The wholly known top-level fields of a spec or of attributes, with nothing hidden.
    pub fn known_fields(&self) -> Fields {
        (self.entries().filter(|(_, value)| !value.has_unknown()))
            .map(|(key, value)| (key.to_string(), value.revealed()))
            .collect()
    }

    /// The text of each sensitive string and number, for scrubbing from error messages.
    pub fn sensitive_strings(&self) -> Vec<String> {
        let mut found = Vec::new();
        let mut pending = vec![(self, false)];
        while let Some((value, hidden)) = pending.pop() {
            match value {
                Self::Sensitive(inner) => pending.push((inner, true)),
                Self::String(_) | Self::Number(_) if hidden => {
                    found.extend(value.text().map(str::to_owned));
                }
                _ => pending.extend(value.children().map(|child| (child, hidden))),
            }
        }
        found
    }

    pub(crate) fn is_sensitive(&self) -> bool {
        matches!(self, Self::Sensitive(_))
    }

    pub(crate) fn sensitive_if(self, sensitive: bool) -> Self {
        if sensitive { self.sensitive() } else { self }
    }

    /// What is under the sensitive mark, if there is one.
    pub(crate) fn inner(&self) -> &Self {
        match self {
            Self::Sensitive(inner) => inner,
            _ => self,
        }
    }

    /// This value with no part sensitive.
    pub(crate) fn unmarked(&self) -> Self {
        match self {
            Self::Sensitive(inner) => inner.unmarked(),
            _ if !self.has_sensitive() => self.clone(),
            Self::List(items) => Self::List(Arc::new(items.iter().map(Self::unmarked).collect())),
            _ => self.entries().map(|(key, value)| (key.clone(), value.unmarked())).collect(),
        }
    }

    /// Whether `actual` has every part that this value knows.
    pub(crate) fn foretells(&self, actual: &Self) -> bool {
        self.matches(actual, true)
    }

    fn matches(&self, other: &Self, unknown_matches: bool) -> bool {
        match (self.inner(), other.inner()) {
            (Self::Unknown, _) => unknown_matches,
            (Self::List(ours), Self::List(theirs)) => {
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs.iter()).all(|(a, b)| a.matches(b, unknown_matches))
            }
            (Self::Map(ours), Self::Map(theirs)) => {
                ours.len() == theirs.len()
                    && ours.iter().all(|(key, a)| {
                        theirs.get(key).is_some_and(|b| a.matches(b, unknown_matches))
                    })
            }
            (ours, theirs) => ours == theirs,
        }
    }

    /// How an unmarked string, number or boolean is spelled.
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            Self::Number(number) => Some(number.as_str()),
            Self::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        }
    }

    /// The entries of an unmarked map. Anything else has none.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Arc<str>, &Self)> {
        match self {
            Self::Map(entries) => entries.iter(),
            _ => indexmap::map::Iter::default(),
        }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        let items = match self {
            Self::List(items) => items.as_slice(),
            _ => &[],
        };
        items.iter().chain(self.entries().map(|(_, value)| value))
    }

    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Sensitive(inner) => inner.type_name(),
            Self::Unknown => "a value known only after apply",
        }
    }

    fn to_json(&self, child: fn(&Self) -> Json) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Number(number) => number.to_json(),
            Self::String(text) => Json::from(&**text),
            Self::List(items) => items.iter().map(child).collect(),
            Self::Map(entries) => entries.iter().map(|(k, v)| (k.to_string(), child(v))).collect(),
            Self::Sensitive(_) | Self::Unknown => child(self),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.redacted())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => Self::Number(number.into()),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::List(Arc::new(items.iter().map(Self::from).collect())),
            Json::Object(fields) => fields.into(),
        }
    }
}

impl From<&Fields> for Value {
    fn from(fields: &Fields) -> Self {
        fields.iter().map(|(key, value)| (key.as_str().into(), value.into())).collect()
    }
}

impl FromIterator<(Arc<str>, Value)> for Value {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, Value)>>(entries: I) -> Self {
        Self::Map(Arc::new(entries.into_iter().collect()))
    }
}
