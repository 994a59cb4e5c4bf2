//! Compares values as cty does: numbers by value, and sets in any order.

use keelson_tfplugin::{Type, Value};

use super::{entry_type, item_type};

/// Whether both are wholly known, and the same.
pub fn equal(one: &Value, other: &Value, of: &Type) -> bool {
    match (one, other) {
        (Value::Unknown, _) | (_, Value::Unknown) => false,
        (Value::Dynamic(actual, one), other) | (other, Value::Dynamic(actual, one)) => {
            equal(one, other, actual)
        }
        (Value::Number(one), Value::Number(other)) => same_number(one, other),
        (Value::Sequence(ones), Value::Sequence(others)) => {
            let in_order = ones.len() == others.len()
                && (ones.iter().zip(others).enumerate())
                    .all(|(index, (one, other))| equal(one, other, item_type(of, index)));
            let Type::Set(each) = of else { return in_order };
            let covers = |these: &[Value], those: &[Value]| {
                those.iter().all(|that| these.iter().any(|this| equal(this, that, each)))
            };
            in_order || (covers(ones, others) && covers(others, ones))
        }
        (Value::Mapping(ones), Value::Mapping(others)) => {
            ones.keys().eq(others.keys())
                && ones.iter().all(|(key, one)| equal(one, other.get(key), entry_type(of, key)))
        }
        _ => one == other,
    }
}

/// A fraction may have been through a float, and come back with more digits.
fn same_number(one: &str, other: &str) -> bool {
    let is_whole = |digits: &str| !digits.contains(['.', 'e', 'E']);
    one == other
        || (!(is_whole(one) && is_whole(other))
            && one.parse::<f64>().is_ok_and(|one| other.parse() == Ok(one)))
}

/// Whether the values differ at `path`. One that leads into a set stands for the whole set.
pub(crate) fn differs_at(one: &Value, other: &Value, of: &Type, path: &[String]) -> bool {
    fn part<'a>(value: &'a Value, key: &str) -> &'a Value {
        match value {
            Value::Unknown => value,
            Value::Sequence(items) => {
                key.parse().ok().and_then(|index: usize| items.get(index)).unwrap_or(&Value::Null)
            }
            _ => value.get(key),
        }
    }
    let Some((key, rest)) = path.split_first() else { return !equal(one, other, of) };
    let inside = match of {
        Type::Object(_) | Type::Map(_) => entry_type(of, key),
        Type::List(_) | Type::Tuple(_) => item_type(of, key.parse().unwrap_or_default()),
        _ => return !equal(one, other, of),
    };
    differs_at(part(one, key), part(other, key), inside, rest)
}
