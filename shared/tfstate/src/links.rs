//! Guesses references. A state file holds only values, but one that a provider computed for an
//! object and that turns up in a dependant was all but surely copied from there.

use std::collections::HashMap;

use keelson_model::resource::KindInfo;

use crate::{file::Object, spec};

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

    /// The resources whose values the object `index` repeats, if it is a data source. A state file
    /// lists no dependencies for those.
    pub fn read_by(&self, objects: &[Object], index: usize, kind: &KindInfo) -> Vec<usize> {
        let reader = &objects[index];
        if !reader.address.is_data {
            return Vec::new();
        }
        let block = reader.address.block();
        let is_upstream = |other: usize| {
            let Object { address, instance, .. } = &objects[other];
            !address.is_data && !instance.dependencies.contains(&block)
        };
        let draft = spec::draft(reader, kind);
        let origins = draft.texts().into_iter().filter_map(|text| self.of(text, "", is_upstream));
        origins.map(|origin| origin.object).collect()
    }

    /// Where the `text` of `field` came from, if just one of the objects `among` has it.
    pub fn of(&self, text: &str, field: &str, among: impl Fn(usize) -> bool) -> Option<Origin<'a>> {
        let found = self.0.get(text)?.iter().filter(|origin| among(origin.object));
        let best = found.clone().min_by_key(|it| (it.attribute != field, it.attribute != "id"))?;
        found.clone().all(|other| other.object == best.object).then_some(*best)
    }
}
