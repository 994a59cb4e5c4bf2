//! Which texts are secret, and what they are called in the secret store.

use std::collections::{BTreeMap, HashMap};

use keelson_model::{resource::KindInfo, secret::SecretText};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::file::Object;

/// A shorter secret would turn up inside other texts by chance.
const SHORTEST_SOUGHT: usize = 8;
/// With the suffix, this fills a name's 63 characters.
const STEM: usize = 52;
const LONGEST: usize = 65_536;

/// The texts in `object` that its state or its provider calls sensitive. Older files do not mark
/// the places that such a text was copied to, so those are found by looking for it.
pub(crate) fn telltales<'a>(object: &'a Object, kind: &KindInfo) -> Vec<&'a str> {
    let declared = kind.attributes.iter().filter(|attribute| attribute.sensitive);
    let declared = declared.filter_map(|attribute| object.attributes.get(&attribute.name));
    let marked = object.instance.sensitive_paths().into_iter().filter_map(|path| {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(object.attributes.get(first.as_str()?)?, |value, step| match step {
            Value::String(key) => value.get(key),
            index => value.get(index.as_u64()? as usize),
        })
    });
    declared.chain(marked).flat_map(texts).filter(|text| text.len() >= SHORTEST_SOUGHT).collect()
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(entries) => entries.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// The secrets to store.
pub(crate) struct Secrets {
    /// Names the blueprint and the state's edition. A secret whose name comes from it and from a
    /// place can hold only that place's value, and its name tells nothing about the value.
    scope: String,
    names: HashMap<String, String>,
}

impl Secrets {
    pub fn new(scope: String) -> Self {
        Self { scope, names: HashMap::new() }
    }

    /// The name of the secret that holds `text`, which is first met at `place`.
    pub fn name(&mut self, text: &str, place: &str) -> Result<String, String> {
        if text.len() > LONGEST {
            return Err(format!(
                "`{place}` is sensitive and over {LONGEST} bytes, which no secret can hold; take \
                 that resource out of a copy of the state with `state rm`"
            ));
        }
        let name = self.names.entry(text.into()).or_insert_with(|| {
            let plain = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
            let stem: String = place.to_ascii_lowercase().chars().map(plain).collect();
            let stem = stem[stem.len().saturating_sub(STEM)..].trim_start_matches(['-', '_']);
            let digest = Sha256::digest(format!("{}\n{place}", self.scope));
            format!("{stem}-{}", hex::encode(&digest[..5])).trim_start_matches('-').into()
        });
        Ok(name.clone())
    }

    pub fn finish(self) -> BTreeMap<String, SecretText> {
        self.names.into_iter().map(|(text, name)| (name, SecretText(text))).collect()
    }
}
