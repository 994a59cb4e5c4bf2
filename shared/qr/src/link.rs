//! The rules for the parts of a link. No I/O.

use std::collections::BTreeSet;

use keelson_model::{Fault, Problem, id::QrCodeId, name::excerpt};
use keelson_outbound::check_url;
use keelson_store::Result;

const SLUG_BYTES: usize = 63;
/// Proxies refuse replies whose headers are much longer.
const DESTINATION_BYTES: usize = 2048;
const LABEL_CHARACTERS: usize = 200;
pub const ALIASES: usize = 20;

/// Where the public reaches this installation.
pub struct PublicUrl(String);

impl PublicUrl {
    /// `url` may end with a slash.
    pub fn new(url: &str) -> Self {
        Self(url.trim_end_matches('/').into())
    }

    pub(crate) fn of(&self, slug: &str) -> String {
        format!("{}/r/{slug}", self.0)
    }
}

/// What a slug is looked up by. People type printed links in either case.
pub fn key(slug: &str) -> String {
    slug.to_ascii_lowercase()
}

/// The keys of a code's slug and aliases.
pub fn keys(slug: &str, aliases: &[String]) -> Vec<String> {
    [key(slug)].into_iter().chain(aliases.iter().map(|alias| key(alias))).collect()
}

pub fn same_aliases(one: &[String], other: &[String]) -> bool {
    BTreeSet::from_iter(one) == BTreeSet::from_iter(other)
}

/// A slug with no characters that are mistaken for one another in print.
pub fn random_slug() -> String {
    const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstvwxyz";
    (0..10).map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())])).collect()
}

pub fn check_slug(slug: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !(1..=SLUG_BYTES).contains(&slug.len()) || !slug.chars().all(allowed) {
        let slug = excerpt(slug);
        return Err(format!("`{slug}` is not a valid slug: use 1 to 63 of a-z, A-Z, 0-9, - and _"));
    }
    match slug.parse::<QrCodeId>() {
        Ok(_) => Err(format!("`{slug}` would be taken for an ID; choose another slug")),
        Err(_) => Ok(()),
    }
}

/// A destination as browsers are sent to it, and so as reviewers are shown it: in ASCII, with a
/// look-alike host spelled out.
pub fn location(destination: &str) -> String {
    check_url(destination).map_or_else(|_| destination.into(), Into::into)
}

fn check_destination(destination: &str) -> Result<(), String> {
    let url = check_url(destination)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("the URL has a user or password, which anybody could read; remove it".into());
    }
    if url.as_str().len().max(destination.len()) > DESTINATION_BYTES {
        return Err(format!("the URL is longer than {DESTINATION_BYTES} bytes"));
    }
    Ok(())
}

/// All that is wrong with a link.
pub fn faults(slug: &str, destination: &str, aliases: &[String], label: &str) -> Vec<Fault> {
    let mut faults = Vec::new();
    faults.extend(check_slug(slug).err().map(|why| Fault::new("/slug", why)));
    faults.extend(check_destination(destination).err().map(|why| Fault::new("/destination", why)));
    if aliases.len() > ALIASES {
        faults.push(Fault::new("/aliases", format!("a code has {ALIASES} aliases at most")));
    }
    let mut seen = BTreeSet::from([key(slug)]);
    for (index, alias) in aliases.iter().take(ALIASES).enumerate() {
        let repeated = || format!("the code has `{alias}` already; letter case does not count");
        let why = check_slug(alias).err().or_else(|| (!seen.insert(key(alias))).then(repeated));
        faults.extend(why.map(|why| Fault::new(format!("/aliases/{index}"), why)));
    }
    if label.chars().count() > LABEL_CHARACTERS || label.contains(char::is_control) {
        let why = format!("must be one line of {LABEL_CHARACTERS} characters at most");
        faults.push(Fault::new("/label", why));
    }
    faults
}

pub fn refuse_if_any(faults: Vec<Fault>) -> Result<()> {
    if faults.is_empty() { Ok(()) } else { Err(Problem::invalid(faults).into()) }
}
