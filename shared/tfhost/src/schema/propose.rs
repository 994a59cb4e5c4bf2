//! Lays a configuration over a prior state, which is where a provider starts its plan.

use keelson_tfplugin::{Type, Value};

use super::{Block, Field, Nested, Nesting, compare::equal};

impl Block {
    /// `config`, with what `prior` has for each computed field that it leaves out.
    pub(crate) fn propose(&self, prior: &Value, config: &Value) -> Value {
        if matches!(config, Value::Null | Value::Unknown) || prior.is_null() {
            return config.clone();
        }
        let field = |(name, field): (&String, &Field)| {
            (name.clone(), field.propose(prior.get(name), config.get(name)))
        };
        Value::Mapping(self.fields.iter().map(field).collect())
    }

    /// Whether an object holds anything that only a configuration can have put there.
    fn was_configured(&self, object: &Value) -> bool {
        self.fields.iter().any(|(name, field)| match &field.nested {
            _ if !field.computed => !object.get(name).is_null(),
            nested => nested.as_ref().is_some_and(|inside| inside.was_configured(object.get(name))),
        })
    }
}

impl Field {
    fn propose(&self, prior: &Value, config: &Value) -> Value {
        match &self.nested {
            // An optional object that has been taken out of the configuration is to go.
            Some(nested) if config.is_null() && self.settable && nested.was_configured(prior) => {
                Value::Null
            }
            _ if config.is_null() && self.computed => prior.clone(),
            Some(nested) if self.of != Type::Dynamic => nested.propose(prior, config),
            _ => config.clone(),
        }
    }
}

impl Nested {
    fn propose(&self, prior: &Value, config: &Value) -> Value {
        let block = &self.block;
        match (self.nesting, prior, config) {
            (Nesting::List, Value::Sequence(old), Value::Sequence(new)) => {
                let old = old.iter().chain(std::iter::repeat(&Value::Null));
                Value::Sequence(old.zip(new).map(|(old, new)| block.propose(old, new)).collect())
            }
            // Nothing names a set's item, so it continues the first that it would leave unchanged.
            (Nesting::Set, Value::Sequence(old), Value::Sequence(new)) => {
                let mut free: Vec<_> = old.iter().collect();
                let continued = |new: &Value| {
                    let fits = |old: &&Value| equal(old, &block.propose(old, new), &block.of);
                    free.iter().position(fits).map_or(new, |index| free.remove(index)).clone()
                };
                Value::Sequence(new.iter().map(continued).collect())
            }
            (Nesting::Map, _, Value::Mapping(new)) => Value::Mapping(
                (new.iter().map(|(key, new)| (key.clone(), block.propose(prior.get(key), new))))
                    .collect(),
            ),
            _ if self.is_collection() => config.clone(),
            _ => block.propose(prior, config),
        }
    }

    fn was_configured(&self, value: &Value) -> bool {
        let each = |object: &Value| self.block.was_configured(object);
        match value {
            Value::Sequence(objects) => objects.iter().any(each),
            Value::Mapping(objects) if self.is_collection() => objects.values().any(each),
            _ => each(value),
        }
    }
}
