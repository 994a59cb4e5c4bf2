//! Carries a template into another, holes and all. That is how a module's inputs and outputs keep
//! their references, so that each resource depends on just those that it uses.

use std::sync::Arc;

use super::{Hole, Piece, Source, Template};
use crate::{
    Value,
    limits::Scale,
    reference::{Accessor, Reference},
};

/// An input or an output: a template whose holes are sorted, so that a part is quick to find.
pub(crate) struct Port(Template);

impl Port {
    pub fn new(mut template: Template) -> Self {
        template.holes.sort_by(|a, b| a.path.cmp(&b.path));
        Self(template)
    }

    /// What the keys of `reference` select, from `start` on.
    pub fn select(&self, reference: &Reference, start: usize) -> Result<Piece, String> {
        let Template { value: whole, holes } = &self.0;
        let value = reference.select(start, whole)?;
        if holes.is_empty() {
            return Ok(Piece::Known(value));
        }
        let path =
            path_into(whole, (start..reference.path.len()).filter_map(|at| reference.key(at)));
        let (before, after) = holes.split_at(holes.partition_point(|hole| *hole.path < *path));
        let holes: Vec<_> = match before.last().filter(|hole| path.starts_with(&hole.path)) {
            Some(around) => {
                let [Piece::Open(Source::Reference(target), _)] = around.pieces.as_slice() else {
                    return Err(format!("`{reference}` refers to nothing: a string has no parts"));
                };
                let mut target = target.clone();
                target.path.extend(path[around.path.len()..].iter().cloned().map(Accessor::Key));
                let pieces = vec![Piece::Open(Source::Reference(target), value.clone())];
                vec![Hole { path: Arc::new([]), pieces, sensitive: around.sensitive }]
            }
            None => (after.iter().take_while(|hole| hole.path.starts_with(&path)))
                .map(|hole| Hole { path: hole.path[path.len()..].into(), ..hole.clone() })
                .collect(),
        };
        Ok(match holes.is_empty() {
            true => Piece::Known(value),
            false => Piece::Spliced(Box::new(Template { value, holes })),
        })
    }
}

/// `keys` as holes spell them: `01` and `1` are the same item of a list.
fn path_into<'a>(whole: &Value, keys: impl Iterator<Item = &'a str>) -> Vec<Arc<str>> {
    let mut value = whole.clone();
    let step = |key: &str| {
        let index = key.parse::<usize>().ok().filter(|_| matches!(value, Value::List(_)));
        value = value.get(key).unwrap_or_default();
        index.map_or_else(|| key.into(), |index| index.to_string().into())
    };
    keys.map(step).collect()
}

impl Template {
    /// This template, sensitive in every part, and in whatever fills its holes.
    pub fn hidden(mut self) -> Self {
        // A hole cannot be filled under a mark, so with holes each leaf gets its own.
        fn leaves(value: &Value) -> Value {
            match value {
                Value::List(items) => Value::List(Arc::new(items.iter().map(leaves).collect())),
                Value::Map(entries) => {
                    entries.iter().map(|(k, v)| (k.clone(), leaves(v))).collect()
                }
                leaf => leaf.clone().sensitive(),
            }
        }
        self.value =
            if self.holes.is_empty() { self.value.sensitive() } else { leaves(&self.value) };
        self.holes.iter_mut().for_each(|hole| hole.sensitive = true);
        self
    }
}

impl Piece {
    /// This piece as a template of its own.
    pub fn into_template(self) -> Template {
        match self {
            Self::Known(value) => Template::known(value),
            Self::Spliced(template) => *template,
            Self::Open(_, ref guess) => Template {
                value: guess.clone(),
                holes: vec![Hole { path: Arc::new([]), pieces: vec![self], sensitive: false }],
            },
        }
    }
}

impl Hole {
    /// Adds to `holes` what is left of this one, with each spliced piece taken apart.
    pub(super) fn keep_open(self, holes: &mut Vec<Self>, scale: &mut Scale) -> Result<(), String> {
        if self.pieces.iter().all(|piece| matches!(piece, Piece::Known(_))) {
            return Ok(());
        }
        if let [Piece::Spliced(part)] = self.pieces.as_slice() {
            for inner in &part.holes {
                let path = [&*self.path, &*inner.path].concat().into();
                let hole = Self { path, ..inner.clone() };
                hole.weigh(scale)?;
                holes.push(hole);
            }
            return Ok(());
        }
        let mut joined = Self { pieces: Vec::with_capacity(self.pieces.len()), ..self };
        for piece in self.pieces {
            let Piece::Spliced(part) = piece else {
                joined.pieces.push(piece);
                continue;
            };
            // Only a scalar is admitted into a string, so this is one hole, at the root.
            for inner in part.holes {
                inner.weigh(scale)?;
                joined.sensitive |= inner.sensitive;
                joined.pieces.extend(inner.pieces);
            }
        }
        holes.push(joined);
        Ok(())
    }

    fn weigh(&self, scale: &mut Scale) -> Result<(), String> {
        scale.add(self.path.iter().map(|key| key.len()).sum())?;
        self.pieces.iter().try_for_each(|piece| match piece {
            Piece::Open(Source::Reference(reference), _) => scale.add(reference.length()),
            _ => scale.weigh(piece.value()),
        })
    }
}
