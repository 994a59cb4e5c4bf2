//! Lifecycle rules, to and from XML.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::xml::{Element, field, group};

/// When the store deletes things by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LifecycleRule {
    /// Its name, unique in the bucket.
    #[schemars(length(min = 1, max = 255))]
    pub id: String,
    /// It applies to the keys that start with this.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prefix: String,
    /// Whether it is kept without being acted on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disabled: bool,
    /// Deletes an object this many days after it was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 2_147_483_647))]
    pub expire_after_days: Option<u32>,
    /// Deletes a version this many days after a newer one replaced it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 2_147_483_647))]
    pub expire_old_versions_after_days: Option<u32>,
    /// Discards an unfinished upload this many days after it began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 2_147_483_647))]
    pub abort_uploads_after_days: Option<u32>,
    /// What else a rule that was read says, such as `Transition/Days`. It is never written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub unsupported: Vec<String>,
}

impl LifecycleRule {
    pub(crate) fn read(element: &Element) -> Self {
        let mut rule = Self::default();
        for child in &element.children {
            rule.take(child, child.name.clone());
        }
        rule
    }

    fn take(&mut self, element: &Element, path: String) {
        for child in &element.children {
            self.take(child, format!("{path}/{}", child.name));
        }
        let text = &element.text;
        match path.as_str() {
            _ if !element.children.is_empty() => {}
            "ID" => self.id = text.clone(),
            "Status" => self.disabled = text != "Enabled",
            "Prefix" | "Filter/Prefix" | "Filter/And/Prefix" => self.prefix = text.clone(),
            "Expiration/Days" => self.expire_after_days = text.parse().ok(),
            "NoncurrentVersionExpiration/NoncurrentDays" => {
                self.expire_old_versions_after_days = text.parse().ok();
            }
            "AbortIncompleteMultipartUpload/DaysAfterInitiation" => {
                self.abort_uploads_after_days = text.parse().ok();
            }
            _ if matches!(text.trim(), "" | "false") => {}
            _ => self.unsupported.push(path),
        }
    }

    pub(crate) fn write(&self) -> String {
        let mut inner = field("ID", &self.id) + &group("Filter", &field("Prefix", &self.prefix));
        inner += &field("Status", if self.disabled { "Disabled" } else { "Enabled" });
        for (action, name, days) in [
            ("Expiration", "Days", self.expire_after_days),
            ("NoncurrentVersionExpiration", "NoncurrentDays", self.expire_old_versions_after_days),
            (
                "AbortIncompleteMultipartUpload",
                "DaysAfterInitiation",
                self.abort_uploads_after_days,
            ),
        ] {
            inner.extend(days.map(|days| group(action, &field(name, days))));
        }
        group("Rule", &inner)
    }
}
