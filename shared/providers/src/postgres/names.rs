//! Names: which are allowed, how they are written in SQL, and how they make up an external ID.

use keelson_model::Fault;
use keelson_planner::kind::Fields;
use percent_encoding::percent_decode_str;

use crate::spec;

/// PostgreSQL cuts a longer name short without an error.
const NAME_BYTES: usize = 63;

/// Says why a name will not do.
pub(super) type Rule = fn(&str) -> Result<(), String>;

/// Any name that PostgreSQL keeps as it is given.
pub(super) fn any(name: &str) -> Result<(), String> {
    match name.len() {
        0 => Err("a name must not be empty".into()),
        _ if name.contains('\0') => Err("a name cannot hold the character U+0000".into()),
        1..=NAME_BYTES => Ok(()),
        bytes => Err(format!(
            "the name is {bytes} bytes long, and PostgreSQL would cut it to {NAME_BYTES}; shorten it"
        )),
    }
}

/// A role to refer to, which may be a predefined one such as `pg_monitor`.
pub(super) fn existing_role(name: &str) -> Result<(), String> {
    match name {
        "public" | "none" => Err("PostgreSQL reserves `public` and `none`; name a role".into()),
        _ => any(name),
    }
}

/// A role to make.
pub(super) fn new_role(name: &str) -> Result<(), String> {
    existing_role(name).and_then(|()| outside_system_prefix(name))
}

/// A schema that is not one of PostgreSQL's own.
pub(super) fn user_schema(name: &str) -> Result<(), String> {
    match name {
        "information_schema" => Err("this schema belongs to PostgreSQL; choose another".into()),
        _ => any(name).and_then(|()| outside_system_prefix(name)),
    }
}

fn outside_system_prefix(name: &str) -> Result<(), String> {
    if name.starts_with("pg_") {
        return Err("PostgreSQL reserves names that start with `pg_`; choose another".into());
    }
    Ok(())
}

/// The faults of those of the fields that `spec` has.
pub(super) fn check(spec: &Fields, rules: &[(&str, Rule)]) -> Vec<Fault> {
    let fault = |(field, rule): &(&str, Rule)| {
        Some(Fault::new(format!("/{field}"), rule(spec::text(spec, field)?).err()?))
    };
    rules.iter().filter_map(fault).collect()
}

/// `name` as a quoted identifier.
pub(super) fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// `text` as a string constant, whatever `standard_conforming_strings` is set to.
pub(super) fn literal(text: &str) -> String {
    format!("E'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
}

/// Joins names with `/`. Inside a name, `/` and `%` are percent-encoded.
pub(super) fn external_id(parts: &[&str]) -> String {
    let parts: Vec<_> =
        parts.iter().map(|part| part.replace('%', "%25").replace('/', "%2F")).collect();
    parts.join("/")
}

/// The names in an external ID.
pub(super) fn parts(external_id: &str) -> Vec<String> {
    let decode = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    external_id.split('/').map(decode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_length_limit_counts_bytes() {
        assert_eq!(any(&"a".repeat(63)), Ok(()));
        assert!(any(&"é".repeat(32)).unwrap_err().contains("64 bytes"));
    }

    #[test]
    fn external_ids_are_plain_where_they_can_be_and_never_ambiguous() {
        assert_eq!(external_id(&["shop", "billing"]), "shop/billing");
        for names in [["a/b", "c"], ["a", "b/c"], ["a%2Fb", "é%"]] {
            assert_eq!(parts(&external_id(&names)), names);
        }
    }
}
