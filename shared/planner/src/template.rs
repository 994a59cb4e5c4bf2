//! A value with holes where references and secrets stand. Each stage fills what it can.

mod read;
mod splice;

use std::sync::Arc;

use keelson_model::{Fault, json};
use serde::{Deserialize, Serialize};

pub(crate) use self::splice::Port;
use crate::{
    Value,
    limits::{Budget, Scale},
    reference::Reference,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Template {
    /// The value as far as it is known. Each hole holds the best guess at it.
    pub value: Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Hole>,
}

/// One place to fill. A single piece keeps its type; several are joined as text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hole {
    pub path: Arc<[Arc<str>]>,
    pub pieces: Vec<Piece>,
    /// Whether it passed through a sensitive input, so that what fills it is sensitive.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sensitive: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Piece {
    Known(Value),
    /// Left for a later stage, with the best guess so far.
    Open(Source, Value),
    /// A value with holes of its own. [`Template::fill`] takes it apart, so no template has one.
    Spliced(Box<Template>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Source {
    Secret(Arc<str>),
    Reference(Reference),
}

/// Says what an open piece, given as its source and guess, becomes.
pub(crate) type Resolve<'a> = dyn FnMut(&Source, &Value) -> Result<Piece, String> + 'a;

impl Template {
    pub fn known(value: Value) -> Self {
        Self { value, holes: Vec::new() }
    }

    /// Each open source, with its hole.
    pub fn sources(&self) -> impl Iterator<Item = (&Hole, &Source)> {
        self.holes.iter().flat_map(|hole| {
            hole.pieces.iter().filter_map(move |piece| match piece {
                Piece::Open(source, _) => Some((hole, source)),
                Piece::Known(_) | Piece::Spliced(_) => None,
            })
        })
    }

    /// Each open reference to a resource, with its hole.
    pub fn resource_references(&self) -> impl Iterator<Item = (&Hole, &Reference)> {
        self.sources().filter_map(|(hole, source)| match source {
            Source::Reference(reference) if reference.is_to_resource() => Some((hole, reference)),
            _ => None,
        })
    }

    /// This template with each open piece resolved, and the faults met, by pointer into it.
    /// A piece with a fault becomes unknown, and so does a whole that is too large.
    pub fn fill(
        &self,
        scale: Scale,
        budget: &mut Budget,
        resolve: &mut Resolve<'_>,
    ) -> (Self, Vec<Fault>) {
        let mut filled = Self::known(self.value.clone());
        let mut faults = Vec::new();
        // The pieces are weighed as they come, so that nothing vast is joined or searched first.
        let (mut pieces, mut whole) = (scale, scale);
        let fits = (self.holes.iter())
            .try_for_each(|hole| {
                let hole = hole.resolved(resolve, &mut pieces, &mut faults)?;
                put(&mut filled.value, &hole.path, hole.value());
                hole.keep_open(&mut filled.holes, &mut pieces)
            })
            .and_then(|()| whole.weigh(&filled.value));
        if let Err(message) = budget.charge(pieces, whole).and(fits) {
            faults.push(Fault::new("", message));
            filled = Self::known(Value::Unknown);
        }
        (filled, faults)
    }

    /// The value, given the attributes of each resource that is still referred to.
    pub fn finish<'a>(
        &self,
        budget: &mut Budget,
        attributes: &dyn Fn(&str) -> Option<&'a Value>,
    ) -> Result<Value, Vec<Fault>> {
        let (filled, faults) = self.fill(Scale::PAYLOAD, budget, &mut |source, _| match source {
            Source::Reference(reference) => {
                let missing = || format!("`{}` is not in state", reference.root);
                attribute(reference, attributes(&reference.root).ok_or_else(missing)?)
                    .map(Piece::Known)
            }
            Source::Secret(name) => Err(format!("the secret `{name}` has no value")),
        });
        if faults.is_empty() { Ok(filled.value) } else { Err(faults) }
    }
}

/// What an expanded reference selects from its resource's attributes. An attribute that the
/// resource did not report is null.
pub(crate) fn attribute(reference: &Reference, attributes: &Value) -> Result<Value, String> {
    let value = reference.key(0).and_then(|name| attributes.get(name));
    reference.select(1, &value.unwrap_or_default())
}

impl Hole {
    /// Where it is in its template.
    pub fn pointer(&self) -> String {
        pointer(&self.path)
    }

    fn resolved(
        &self,
        resolve: &mut Resolve<'_>,
        scale: &mut Scale,
        faults: &mut Vec<Fault>,
    ) -> Result<Self, String> {
        scale.add(self.path.iter().map(|key| key.len()).sum())?;
        let mut pieces = Vec::with_capacity(self.pieces.len());
        for piece in &self.pieces {
            let piece = match piece {
                Piece::Known(_) | Piece::Spliced(_) => piece.clone(),
                Piece::Open(source, guess) => {
                    if let Source::Reference(reference) = source {
                        scale.add(reference.length())?;
                    }
                    let resolved = resolve(source, guess).and_then(|new| self.admit(source, new));
                    resolved.unwrap_or_else(|message| {
                        faults.push(Fault::new(self.pointer(), message));
                        Piece::Known(Value::Unknown)
                    })
                }
            };
            scale.weigh(piece.value())?;
            pieces.push(piece);
        }
        Ok(Self { path: self.path.clone(), pieces, sensitive: self.sensitive })
    }

    /// Refuses a piece that cannot be joined to the others as text.
    fn admit(&self, source: &Source, piece: Piece) -> Result<Piece, String> {
        match (source, piece.value().inner()) {
            (
                Source::Reference(reference),
                found @ (Value::Null | Value::List(_) | Value::Map(_)),
            ) if self.pieces.len() > 1 => Err(format!(
                "`{reference}` is {}, which cannot be part of a string",
                found.type_name()
            )),
            _ => Ok(piece),
        }
    }

    fn value(&self) -> Value {
        if let [only] = self.pieces.as_slice() {
            return only.value().clone().sensitive_if(self.sensitive);
        }
        let values = || self.pieces.iter().map(Piece::value);
        let text: Option<String> = values().map(|value| value.inner().text()).collect();
        let joined = text.map_or(Value::Unknown, |text| text.as_str().into());
        joined.sensitive_if(self.sensitive || values().any(Value::is_sensitive))
    }
}

impl Piece {
    fn value(&self) -> &Value {
        match self {
            Self::Known(value) | Self::Open(_, value) => value,
            Self::Spliced(template) => &template.value,
        }
    }
}

fn pointer(path: &[Arc<str>]) -> String {
    path.iter().map(|key| json::pointer("", key)).collect()
}

fn put(whole: &mut Value, path: &[Arc<str>], part: Value) {
    let place = path.iter().try_fold(whole, |value, key| match value {
        Value::Map(entries) => Arc::make_mut(entries).get_mut(key),
        Value::List(items) => Arc::make_mut(items).get_mut(key.parse::<usize>().ok()?),
        _ => None,
    });
    if let Some(place) = place {
        *place = part;
    }
}
