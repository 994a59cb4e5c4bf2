//! Logical names for objects and outputs.

use std::collections::HashSet;

use serde_json::Value;

use crate::{address::Keyed, file::Object};

/// Leaves room, within a logical name's 128, for the number that tells two apart.
const LONGEST: usize = 120;

/// Hands out each name once.
#[derive(Default)]
pub(crate) struct Names(HashSet<String>);

impl Names {
    /// `module.net["eu"].aws_vpc.main[0]` becomes `net-eu-aws_vpc-main-0`.
    pub fn of(&mut self, object: &Object) -> String {
        let address = &object.address;
        let mut parts: Vec<_> = address.modules.iter().map(spell).collect();
        parts.extend(address.is_data.then(|| "data".into()));
        parts.extend([address.type_name.clone(), spell(&address.own)]);
        parts.extend(object.instance.deposed.iter().map(|key| format!("deposed-{key}")));
        self.like(&parts.join("-"))
    }

    pub fn like(&mut self, text: &str) -> String {
        let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let whole: String = text.chars().map(plain).collect();
        // The end says most about which object it is.
        let stem = whole[whole.len().saturating_sub(LONGEST)..].trim_start_matches('-');
        let mut name = stem.to_owned();
        for number in 2.. {
            if !name.is_empty() && self.0.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        name
    }
}

fn spell(part: &Keyed) -> String {
    match &part.key {
        Some(Value::String(key)) => format!("{}-{key}", part.name),
        Some(key) => format!("{}-{key}", part.name),
        None => part.name.clone(),
    }
}
