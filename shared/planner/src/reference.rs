//! The syntax of names and of `${…}`.

use std::{fmt, sync::Arc};

use keelson_model::name::excerpt;
use serde::{Deserialize, Serialize};

use crate::{
    Value,
    limits::{KEY_BYTES, NAME_CHARS},
};

/// The root of references to variables.
pub(crate) const VAR: &str = "var";
/// The root of references to the current `for_each` item.
pub(crate) const EACH: &str = "each";
/// The root of references to other blueprints' outputs.
pub(crate) const BLUEPRINT: &str = "blueprint";
/// Levels of references inside the brackets of references.
const LOOKUP_DEPTH: usize = 8;

/// A root and a path into it, such as `db.name` or `var.sizes[each.key]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Reference {
    pub root: Arc<str>,
    pub path: Vec<Accessor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Accessor {
    /// `.key` or `[key]`.
    Key(Arc<str>),
    /// `[var.…]` or `[each.…]`, which expansion turns into a key.
    Lookup(Reference),
}

/// A stretch of a string.
pub(crate) enum Part {
    Text(String),
    Reference(Reference),
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// Checks the name of a resource, variable or output.
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let well_formed = name.chars().all(is_name_char) && !name.starts_with('-');
    if well_formed && (1..=NAME_CHARS).contains(&name.len()) {
        return Ok(());
    }
    Err(format!(
        "`{}` is not a valid name: use 1 to {NAME_CHARS} of A-Z, a-z, 0-9, _ and -, not starting \
         with -",
        excerpt(name)
    ))
}

/// Checks the name of a resource, which must not hide the other roots.
pub(crate) fn check_resource_name(name: &str) -> Result<(), String> {
    if matches!(name, VAR | EACH | BLUEPRINT) {
        return Err(format!("`{name}` is reserved for `${{{name}.…}}`; choose another name"));
    }
    check_name(name)
}

/// Splits a string into text and references. No message quotes the string, which may be a password.
pub(crate) fn parts(mut text: &str) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    let mut literal = String::new();
    while let Some((before, after)) = text.split_once("${") {
        text = after;
        if let Some(before) = before.strip_suffix('$') {
            literal.extend([before, "${"]);
            continue;
        }
        literal.push_str(before);
        if !literal.is_empty() {
            parts.push(Part::Text(std::mem::take(&mut literal)));
        }
        let reference = braced(&mut text, 0).map_err(|cause| {
            format!("a `${{…}}` here is not a reference: {cause}; write `$${{` for a literal `${{`")
        })?;
        parts.push(Part::Reference(reference));
    }
    literal.push_str(text);
    if !literal.is_empty() {
        parts.push(Part::Text(literal));
    }
    Ok(parts)
}

/// Reads what follows a `${`, up to and including its `}`.
fn braced(rest: &mut &str, depth: usize) -> Result<Reference, &'static str> {
    *rest = rest.trim_start();
    let reference = unbraced(rest, depth)?;
    *rest = rest.trim_start().strip_prefix('}').ok_or("expected `.`, `[` or the closing `}`")?;
    Ok(reference)
}

fn unbraced(rest: &mut &str, depth: usize) -> Result<Reference, &'static str> {
    let length_before = rest.len();
    let mut reference = Reference { root: word(rest)?, path: Vec::new() };
    loop {
        if depth > LOOKUP_DEPTH || length_before - rest.len() > KEY_BYTES {
            return Err("it is too long or too deeply nested");
        } else if let Some(after) = rest.strip_prefix('.') {
            *rest = after;
            reference.path.push(Accessor::Key(word(rest)?));
        } else if let Some(after) = rest.strip_prefix('[') {
            *rest = after.trim_start();
            reference.path.push(bracketed(rest, depth)?);
            *rest = rest.trim_start().strip_prefix(']').ok_or("expected the closing `]`")?;
        } else {
            return Ok(reference);
        }
    }
}

fn bracketed(rest: &mut &str, depth: usize) -> Result<Accessor, &'static str> {
    if let Some(after) = rest.strip_prefix("${") {
        *rest = after;
        return braced(rest, depth + 1).map(Accessor::Lookup);
    }
    if ["var.", "each.", "blueprint."].iter().any(|root| rest.starts_with(root)) {
        return unbraced(rest, depth + 1).map(Accessor::Lookup);
    }
    if let Some(quote) = rest.chars().next().filter(|c| matches!(c, '"' | '\'')) {
        let (key, after) = rest[1..].split_once(quote).ok_or("expected the closing quote")?;
        *rest = after;
        return Ok(Accessor::Key(key.into()));
    }
    let (key, after) = rest.split_at(rest.find(']').ok_or("expected the closing `]`")?);
    if key.is_empty() || key.contains("${") {
        return Err("expected a key or one reference between `[` and `]`");
    }
    *rest = after;
    Ok(Accessor::Key(key.trim_end().into()))
}

fn word(rest: &mut &str) -> Result<Arc<str>, &'static str> {
    let end = rest.find(|c: char| !is_name_char(c) && !c.is_alphanumeric()).unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    *rest = after;
    if word.is_empty() { Err("expected a name") } else { Ok(word.into()) }
}

impl Reference {
    /// Reads a reference that stands alone, without `${ }`.
    pub fn bare(mut text: &str) -> Option<Self> {
        unbraced(&mut text, 0).ok().filter(|_| text.is_empty())
    }

    /// Whether it refers to a resource or a module, rather than to something that a plan is given.
    pub fn is_to_resource(&self) -> bool {
        !matches!(&*self.root, VAR | EACH | BLUEPRINT)
    }

    /// The key at `index` of the path, if it is written out.
    pub fn key(&self, index: usize) -> Option<&str> {
        match self.path.get(index)? {
            Accessor::Key(key) => Some(key),
            Accessor::Lookup(_) => None,
        }
    }

    /// About how long it is as text.
    pub fn length(&self) -> usize {
        let length = |accessor: &Accessor| match accessor {
            Accessor::Key(key) => key.len() + 1,
            Accessor::Lookup(inner) => inner.length() + 2,
        };
        self.root.len() + self.path.iter().map(length).sum::<usize>()
    }

    /// Follows the path from `start` on into `value`. A lookup leads to an unknown.
    pub fn select(&self, start: usize, value: &Value) -> Result<Value, String> {
        let mut value = value.clone();
        for index in start..self.path.len() {
            let Some(key) = self.key(index) else {
                return Ok(Value::Unknown.sensitive_if(value.is_sensitive()));
            };
            value = value.get(key).ok_or_else(|| {
                let (found, key) = (value.type_name(), excerpt(key));
                format!("`{self}` refers to nothing: there is no `{key}` in {found}")
            })?;
        }
        Ok(value)
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.root)?;
        self.path.iter().try_for_each(|accessor| match accessor {
            Accessor::Key(key) if key.chars().all(is_name_char) => write!(f, ".{key}"),
            Accessor::Key(key) => write!(f, "[{}]", excerpt(key)),
            Accessor::Lookup(inner) => write!(f, "[{inner}]"),
        })
    }
}
