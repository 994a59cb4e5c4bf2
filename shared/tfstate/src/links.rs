//! Guesses references. A state file holds only values, but one that a provider computed for an
//! object and that turns up in a dependant was all but surely copied from there.

use std::collections::{BTreeSet, HashMap};

use keelson_model::resource::KindInfo;

use crate::file::Object;

/// A shorter value, such as `none` or `0777`, is too often equal by chance.
const SHORTEST: usize = 6;

#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub object: usize,
    pub attribute: &'a str,
    pub sensitive: bool,
}

/// The computed attributes of all objects, by their text.
pub(crate) struct Origins<'a>(HashMap<&'a str, Vec<Origin<'a>>>);

impl<'a> Origins<'a> {
    pub fn new(objects: &'a [Object], kinds: &[&KindInfo]) -> Self {
        let mut origins = HashMap::<_, Vec<_>>::new();
        for (index, (object, kind)) in objects.iter().zip(kinds).enumerate() {
            for (attribute, value) in &object.attributes {
                let computed =
                    attribute == "id" || kind.schema["properties"].get(attribute).is_none();
                let declared = kind.attributes.iter().find(|known| known.name == *attribute);
                if let (Some(text), Some(declared)) = (value.as_str(), declared)
                    && (text.len() >= SHORTEST || declared.sensitive && !text.is_empty())
                    && computed
                    && object.instance.deposed.is_none()
                {
                    let origin = Origin { object: index, attribute, sensitive: declared.sensitive };
                    origins.entry(text).or_default().push(origin);
                }
            }
        }
        Self(origins)
    }

    /// Where the `text` of `field` came from, if just one of the objects `among` has it.
    pub fn of(&self, text: &str, field: &str, among: &BTreeSet<usize>) -> Option<Origin<'a>> {
        let found = self.0.get(text)?.iter().filter(|origin| among.contains(&origin.object));
        let best = found.clone().min_by_key(|it| (it.attribute != field, it.attribute != "id"))?;
        found.clone().all(|other| other.object == best.object).then_some(*best)
    }
}
