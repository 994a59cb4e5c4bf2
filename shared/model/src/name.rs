//! The rule for names, and the "did you mean" behind every unknown one.

use crate::id::Id;

/// The namespace of a blueprint that names none.
pub const DEFAULT_NAMESPACE: &str = "default";

/// Checks a name of an account, blueprint, namespace, secret, connection or queue.
pub fn check(name: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    let well_formed = (1..=63).contains(&name.len())
        && name.chars().all(allowed)
        && !name.starts_with(['-', '_']);
    if well_formed {
        return Ok(());
    }
    Err(format!(
        "`{}` is not a valid name: use 1 to 63 of a-z, 0-9, - and _, starting with a letter or digit",
        excerpt(name)
    ))
}

/// Checks a name that is accepted wherever an `I` is, and so must not look like one.
pub fn check_beside<I: Id>(name: &str) -> Result<(), String> {
    check(name)?;
    if name.parse::<I>().is_ok() {
        return Err(format!("`{name}` would be taken for an ID; choose another name"));
    }
    Ok(())
}

/// The known word closest to `word`, if one is close enough to be what was meant.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 200 {
        return None;
    }
    let word = word.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, candidate), candidate))
        .filter(|(similarity, _)| *similarity >= 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Says that `word` is no known `noun`, and names the nearest one or else lists a few.
pub fn unknown<'a>(
    noun: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> String {
    const LISTED: usize = 16;
    let start = format!("unknown {noun} `{}`", excerpt(word));
    if let Some(nearest) = nearest(word, known.clone()) {
        return format!("{start}; did you mean `{nearest}`?");
    }
    let listed: Vec<_> = known.into_iter().take(LISTED + 1).collect();
    if listed.is_empty() || listed.len() > LISTED {
        return start;
    }
    format!("{start}; expected one of: {}", listed.join(", "))
}

/// Enough of a caller's text to recognise it in a message, with control characters escaped.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST => return shown + "…",
            c if c.is_control() => shown.extend(c.escape_default()),
            c => shown.push(c),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_rule() {
        for good in ["a", "0", "pr-12_b", &"a".repeat(63)] {
            assert_eq!(check(good), Ok(()));
        }
        for bad in ["", "-a", "_a", "A", "é", "a b", "a/b", &"a".repeat(64)] {
            assert!(check(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn an_unknown_word_gets_the_nearest_or_the_list() {
        let known = ["kind", "depends_on"];
        assert_eq!(
            unknown("field", "dependsOn", known),
            "unknown field `dependsOn`; did you mean `depends_on`?"
        );
        assert_eq!(
            unknown("field", "zzz", known),
            "unknown field `zzz`; expected one of: kind, depends_on"
        );
    }
}
