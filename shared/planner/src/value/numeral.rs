//! Numbers of any length.

use std::sync::Arc;

use serde_json::{Number, Value as Json};

/// A JSON number. It keeps its spelling and compares by value, so `1.0` equals `1`.
#[derive(Clone, Debug)]
pub struct Numeral(Arc<str>);

impl Numeral {
    /// The number that `text` spells, if JSON allows that spelling.
    pub fn parse(text: &str) -> Option<Self> {
        let plausible = text.starts_with(|c: char| c == '-' || c.is_ascii_digit())
            && text.ends_with(|c: char| c.is_ascii_digit());
        (plausible && text.parse::<Number>().is_ok()).then(|| Self(text.into()))
    }

    /// Its spelling.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_whole(&self) -> bool {
        !self.0.contains(['.', 'e', 'E'])
    }

    pub(crate) fn to_json(&self) -> Json {
        self.0.parse().map_or(Json::Null, Json::Number)
    }

    /// The sign, the significant digits and the power of ten. `None` if the power overflows.
    fn canonical(&self) -> Option<(bool, String, i128)> {
        let (mantissa, exponent) = self.0.split_once(['e', 'E']).unwrap_or((&self.0, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{}{fraction}", whole.trim_start_matches('-'));
        let significant = digits.trim_matches('0');
        if significant.is_empty() {
            return Some((false, String::new(), 0));
        }
        let zeros = digits.len() - digits.trim_end_matches('0').len();
        let shift = zeros as i128 - fraction.len() as i128;
        let power = exponent.parse::<i128>().ok()?.checked_add(shift)?;
        Some((whole.starts_with('-'), significant.into(), power))
    }
}

impl PartialEq for Numeral {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.canonical().is_some_and(|ours| Some(ours) == other.canonical())
    }
}

impl From<&Number> for Numeral {
    fn from(number: &Number) -> Self {
        Self(number.as_str().into())
    }
}
