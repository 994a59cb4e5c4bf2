//! Between the planner's values and a plugin's.

use std::sync::Arc;

use keelson_planner::{Value as Planned, kind::Fields, value::Numeral};
use keelson_tfhost::schema::{Block, Field, entry_type, item_type};
use keelson_tfplugin::{Type, Value};
use serde_json::Value as Json;

/// `value` without its marks, for a schema to give it types.
pub(super) fn untyped(value: &Planned) -> Value {
    match value {
        Planned::Null => Value::Null,
        Planned::Unknown => Value::Unknown,
        Planned::Sensitive(inner) => untyped(inner),
        Planned::Bool(flag) => Value::Bool(*flag),
        Planned::Number(number) => Value::Number(number.as_str().into()),
        Planned::String(text) => Value::String(text.to_string()),
        Planned::List(items) => Value::Sequence(items.iter().map(untyped).collect()),
        Planned::Map(entries) => Value::Mapping(
            entries.iter().map(|(key, entry)| (key.to_string(), untyped(entry))).collect(),
        ),
    }
}

/// `value` without its types, as references see it.
pub(super) fn plain(value: &Value, of: &Type) -> Planned {
    match value {
        Value::Null => Planned::Null,
        Value::Unknown => Planned::Unknown,
        Value::Dynamic(actual, inner) => plain(inner, actual),
        Value::Bool(flag) => Planned::Bool(*flag),
        Value::Number(digits) => number(digits),
        Value::String(text) => text.as_str().into(),
        // Neither the order nor the size of such a set is known.
        Value::Sequence(_) if matches!(of, Type::Set(_)) && !value.is_known() => Planned::Unknown,
        Value::Sequence(items) => {
            let items = items.iter().enumerate().map(|(at, item)| plain(item, item_type(of, at)));
            Planned::List(Arc::new(items.collect()))
        }
        Value::Mapping(entries) => (entries.iter())
            .map(|(key, entry)| (key.as_str().into(), plain(entry, entry_type(of, key))))
            .collect(),
    }
}

/// A fraction that came as a float gets its short spelling back. JSON has no infinity but as text.
fn number(digits: &str) -> Planned {
    let float = digits.contains('.').then(|| digits.parse::<f64>().ok()).flatten();
    let float = float.filter(|float| format!("{float:.1074}").trim_end_matches('0') == digits);
    let digits = float.map_or_else(|| digits.into(), |float| float.to_string());
    Numeral::parse(&digits).map_or_else(|| digits.as_str().into(), Planned::Number)
}

/// What a spec would hold to give `field` this value: nothing that only the provider can set.
pub(super) fn as_written(field: &Field, value: &Value) -> Json {
    let Some(nested) = &field.nested else { return plain(value, &field.of).revealed() };
    let object = |value: &Value| {
        let settable = nested.block.fields.iter().filter(|(_, field)| field.settable);
        let written =
            settable.map(|(name, field)| (name.clone(), as_written(field, value.get(name))));
        Json::Object(written.filter(|(_, json)| !json.is_null()).collect::<Fields>())
    };
    match value {
        Value::Dynamic(_, inner) => as_written(field, inner),
        Value::Sequence(items) => items.iter().map(object).collect(),
        Value::Mapping(entries) if nested.is_collection() => {
            entries.iter().map(|(key, entry)| (key.clone(), object(entry))).collect()
        }
        Value::Mapping(_) => object(value),
        _ => Json::Null,
    }
}

/// Whether it is one of the ways in which a provider says that a field is not set.
pub(super) fn is_blank(json: &Json) -> bool {
    match json {
        Json::Null => true,
        Json::Bool(flag) => !flag,
        Json::Number(number) => number.as_f64() == Some(0.0),
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(entries) => entries.is_empty(),
    }
}

/// The texts that `given` has in the fields that `block` calls sensitive.
pub(super) fn sensitive_texts(block: &Block, given: &Json) -> Vec<String> {
    let mut texts = Vec::new();
    for (name, field) in &block.fields {
        match (&field.nested, &given[name]) {
            (_, value) if field.sensitive => {
                texts.extend(Planned::from(value).sensitive().sensitive_strings());
            }
            (Some(nested), value) => {
                let items = value.as_array().into_iter().flatten();
                let entries = value.as_object().into_iter().flat_map(Fields::values);
                let objects = items.chain(entries).chain([value]).filter(|one| one.is_object());
                texts.extend(objects.flat_map(|object| sensitive_texts(&nested.block, object)));
            }
            (None, _) => {}
        }
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_reads_as_it_was_written_and_no_other_number_loses_a_digit() {
        let float = format!("{:.1074}", 0.1);
        let exact = "0.12345678901234567890123";
        for (digits, shown) in [(float.trim_end_matches('0'), "0.1"), (exact, exact)] {
            assert_eq!(number(digits).revealed().to_string(), shown);
        }
        assert_eq!(number("+Inf").revealed(), "+Inf");
    }
}
