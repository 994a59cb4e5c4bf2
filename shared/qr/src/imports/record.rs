//! One record of a file, whatever the file's kind: what its fields are called, and what they mean.

use std::collections::{BTreeMap, BTreeSet};

use keelson_model::{Fault, name::excerpt, qr::QrLink};

use crate::link;

const MOST_RECORDS: usize = 10_000;
const MOST_IGNORED_FIELDS: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Slug,
    Destination,
    Aliases,
    Label,
    Status,
}

/// Each field's names, in letters and digits. Where a file has two of them, the earlier is read.
const NAMES: [(Field, &[&str]); 5] = [
    (Field::Slug, &["slug", "shortcode", "code", "keyword"]),
    (
        Field::Destination,
        &["destination", "destinationurl", "target", "targeturl", "longurl", "url"],
    ),
    (Field::Aliases, &["aliases", "alias"]),
    (Field::Label, &["label", "title", "name"]),
    (Field::Status, &["status", "enabled", "active"]),
];

/// Which of `names` holds each field, by its place.
pub fn locate<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeMap<Field, usize> {
    let names = Vec::from_iter(names.into_iter().map(plain));
    let place = |known: &&str| names.iter().position(|name| name == known);
    let locate = |(field, known): &(Field, &[&str])| Some((*field, known.iter().find_map(place)?));
    NAMES.iter().filter_map(locate).collect()
}

/// A name without its letter case, spaces and punctuation.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub struct Entry {
    /// Where it starts, in a table.
    pub line: Option<u64>,
    /// Enough of its slug to recognise it.
    pub slug: String,
    /// What it says, or why that cannot be imported.
    pub link: Result<QrLink, String>,
}

#[derive(Default)]
pub struct Records {
    pub entries: Vec<Entry>,
    pub ignored_fields: BTreeSet<String>,
}

impl Records {
    /// Adds a record, which is rejected if its file's reader found a `flaw` in it.
    pub fn push(
        &mut self,
        line: Option<u64>,
        fields: &BTreeMap<Field, String>,
        flaw: Option<String>,
    ) -> Result<(), Fault> {
        if self.entries.len() == MOST_RECORDS {
            let message = format!("the file has more than {MOST_RECORDS} records; split it");
            return Err(Fault::new("", message));
        }
        let text = |field: Field| fields.get(&field).map_or("", |text| text.trim());
        let link = flaw.map_or_else(|| interpret(text), Err);
        self.entries.push(Entry { line, slug: excerpt(text(Field::Slug)), link });
        Ok(())
    }

    /// Notes a column or field that is not read.
    pub fn ignore(&mut self, name: &str) {
        if self.ignored_fields.len() < MOST_IGNORED_FIELDS && !name.trim().is_empty() {
            self.ignored_fields.insert(excerpt(&name.trim().to_lowercase()));
        }
    }
}

fn interpret<'a>(text: impl Fn(Field) -> &'a str) -> Result<QrLink, String> {
    let (slug, destination) = (text(Field::Slug), text(Field::Destination));
    for (name, value) in [("slug", slug), ("destination", destination)] {
        if value.is_empty() {
            return Err(format!("it has no {name}"));
        }
    }
    let mut seen = BTreeSet::from([String::new(), link::key(slug)]);
    let aliases = text(Field::Aliases).split(|c: char| ",;|".contains(c) || c.is_whitespace());
    let aliases = aliases.filter(|alias| seen.insert(link::key(alias)));
    // One too many is enough to refuse it, however long the list.
    let aliases = Vec::from_iter(aliases.take(link::ALIASES + 1).map(str::to_owned));
    let label = Vec::from_iter(text(Field::Label).split_whitespace()).join(" ");
    let paused = match text(Field::Status).to_lowercase().as_str() {
        "" | "active" | "enabled" | "live" | "published" | "true" | "yes" | "1" => false,
        "paused" | "inactive" | "disabled" | "archived" | "draft" | "false" | "no" | "0" => true,
        other => return Err(format!("status: `{}` is neither active nor paused", excerpt(other))),
    };
    let describe = |fault: Fault| {
        format!("{}: {}", fault.pointer.split('/').nth(1).unwrap_or_default(), fault.message)
    };
    let faults = link::faults(slug, destination, &aliases, &label);
    faults.into_iter().next().map_or(Ok(()), |fault| Err(describe(fault)))?;
    Ok(QrLink { slug: slug.into(), destination: destination.into(), aliases, label, paused })
}
