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
pub(crate) struct Origins<'a> {
    objects: &'a [Object],
    by_text: HashMap<&'a str, Vec<Origin<'a>>>,
}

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
        Self { objects, by_text: origins }
    }

    /// The resources whose values the object `index` repeats, if it is a data source. A state file
    /// lists no dependencies for those.
    pub fn read_by(&self, index: usize, kind: &KindInfo) -> Vec<usize> {
        let reader = &self.objects[index];
        if !reader.address.is_data {
            return Vec::new();
        }
        let block = reader.address.block();
        let is_upstream = |other: usize| {
            let Object { address, instance, .. } = &self.objects[other];
            !address.is_data && !instance.dependencies.contains(&block)
        };
        let draft = spec::draft(reader, kind);
        let origins = draft.texts().into_iter().filter_map(|text| self.of(text, "", is_upstream));
        origins.map(|origin| origin.object).collect()
    }

    /// Where the `text` of `field` came from: the only one of the objects `among` that has it, or
    /// else the one that the others, which depend on it, merely repeat.
    pub fn of(&self, text: &str, field: &str, among: impl Fn(usize) -> bool) -> Option<Origin<'a>> {
        let found = self.by_text.get(text)?.iter().filter(|origin| among(origin.object));
        // A dependant's list holds all that its dependency's does, and more. A data source has none.
        let rank = |it: &&Origin<'_>| {
            let Object { address, instance, .. } = &self.objects[it.object];
            let depth = (address.is_data, instance.dependencies.len());
            (depth, it.attribute != field, it.attribute != "id")
        };
        let first = found.clone().min_by_key(rank)?;
        let source = &self.objects[first.object].address;
        let repeats = |other: &Origin<'_>| {
            let Object { address, instance, .. } = &self.objects[other.object];
            other.object == first.object
                || (address.is_data && !source.is_data)
                || instance.dependencies.contains(&source.block())
        };
        found.clone().all(repeats).then_some(*first)
    }
}
