//! Terraform's version constraints, which differ from Cargo's and npm's.

use std::{fmt, str::FromStr};

use semver::Version;

use crate::{FindError, error::Cause};

/// Longer signs come before their prefixes.
const SIGNS: [(&str, Test); 7] = [
    ("~>", Test::Compatible),
    (">=", Test::AtLeast),
    ("<=", Test::AtMost),
    ("!=", Test::Not),
    (">", Test::Above),
    ("<", Test::Below),
    ("=", Test::Exactly),
];

/// Such as `~> 3.6, != 3.6.1`. The default, like the empty string, allows any release.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraint {
    text: String,
    terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    test: Test,
    bound: Version,
    has_patch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Test {
    Exactly,
    Not,
    Above,
    AtLeast,
    Below,
    AtMost,
    Compatible,
}

impl Constraint {
    /// Whether `version` meets every term. A pre-release must also be named exactly.
    pub fn allows(&self, version: &str) -> bool {
        parse_version(version).is_some_and(|(version, _)| {
            let named = self.terms.iter().any(|term| term.test == Test::Exactly);
            (named || version.pre.is_empty()) && self.terms.iter().all(|term| term.allows(&version))
        })
    }

    pub(crate) fn exactly(version: &str) -> Result<Self, FindError> {
        format!("= {version}").parse().map_err(|fault| FindError::new(Cause::NotFound, fault))
    }

    /// The newest of `versions` that is allowed. `place` says where they are, for the error.
    pub(crate) fn newest<'a>(
        &self,
        versions: impl IntoIterator<Item = &'a str>,
        place: &str,
    ) -> Result<&'a str, FindError> {
        let mut versions: Vec<_> =
            versions.into_iter().filter_map(|text| Some((parse_version(text)?.0, text))).collect();
        versions.sort_by(|a, b| b.0.cmp(&a.0));
        versions.dedup();
        let newest_first = || versions.iter().map(|(_, text)| *text);
        newest_first().find(|text| self.allows(text)).ok_or_else(|| {
            let some = newest_first().take(5).collect::<Vec<_>>().join(", ");
            let message = match (some.is_empty(), self.terms.is_empty()) {
                (true, _) => format!("there is no version of {place}"),
                (_, true) => format!("there are only pre-releases of {place}; name one of {some}"),
                _ => format!("no version of {place} meets `{self}`; the newest are {some}"),
            };
            FindError::new(Cause::NotFound, message)
        })
    }
}

impl Term {
    fn allows(&self, version: &Version) -> bool {
        let order = version.cmp_precedence(&self.bound);
        match self.test {
            Test::Exactly => {
                order.is_eq() && (self.bound.build.is_empty() || self.bound.build == version.build)
            }
            Test::Not => order.is_ne(),
            Test::Above => order.is_gt(),
            Test::AtLeast => order.is_ge(),
            Test::Below => order.is_lt(),
            Test::AtMost => order.is_le(),
            Test::Compatible => {
                order.is_ge()
                    && version.major == self.bound.major
                    && (!self.has_patch || version.minor == self.bound.minor)
            }
        }
    }
}

/// A version whose missing numbers are zero, and whether it had all three.
fn parse_version(text: &str) -> Option<(Version, bool)> {
    let (numbers, labels) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let missing = 3usize.checked_sub(numbers.split('.').count())?;
    let version = Version::parse(&format!("{numbers}{}{labels}", ".0".repeat(missing))).ok()?;
    Some((version, missing == 0))
}

impl FromStr for Constraint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(Self::default());
        }
        let terms = text.split(',').map(str::trim).map(|term| {
            let (test, version) = (SIGNS.iter())
                .find_map(|(sign, test)| Some((*test, term.strip_prefix(sign)?)))
                .unwrap_or((Test::Exactly, term));
            let (bound, has_patch) = parse_version(version.trim()).ok_or_else(|| {
                format!(
                    "`{term}` is not a version constraint; write such as `3.6.0`, `~> 3.6` or \
                     `>= 3.1, < 4`"
                )
            })?;
            Ok(Term { test, bound, has_patch })
        });
        Ok(Self { terms: terms.collect::<Result<_, String>>()?, text: text.into() })
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_allowed_version_is_chosen() {
        let versions = ["1.0.0", "1.2.0", "1.2.9", "1.10.0", "2.0.0", "2.1.0-rc.1", "latest"];
        for (text, chosen) in [
            ("", Some("2.0.0")),
            ("1.2", Some("1.2.0")),
            ("=1.2.9", Some("1.2.9")),
            ("~> 1", Some("1.10.0")),
            ("~> 1.2", Some("1.10.0")),
            ("~> 1.2.0", Some("1.2.9")),
            ("~> 1.2.0, != 1.2.9", Some("1.2.0")),
            (">= 1.2, < 2", Some("1.10.0")),
            ("<= 1.2", Some("1.2.0")),
            ("> 2", None),
            (">= 2.1.0-rc.1", None),
            ("2.1.0-rc.1", Some("2.1.0-rc.1")),
        ] {
            let constraint: Constraint = text.parse().unwrap();
            assert_eq!(constraint.newest(versions, "it").ok(), chosen, "{text}");
        }
    }

    #[test]
    fn other_tools_constraints_are_refused() {
        for text in ["^1.2", "~1.2", "1.x", "v1.2.0", ">= 1 < 2", "1,", "=> 1", "1.2.3.4"] {
            assert!(text.parse::<Constraint>().unwrap_err().contains("~> 3.6"), "{text}");
        }
    }
}
