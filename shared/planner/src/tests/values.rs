use serde_json::json;

use super::{
    kinds::catalog,
    world::{fields, stored},
};
use crate::{Value, marks::mark, value::Numeral};

fn map<const N: usize>(entries: [(&str, Value); N]) -> Value {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

#[test]
fn marks_survive_storage_and_data_cannot_pose_as_one() {
    let posing = json!([{"$sensitive": 1}, {"$unknown": null}, {"$$x": 1.50}]);
    let value = map([
        ("posing", (&posing).into()),
        ("hidden", Value::from(&posing).sensitive()),
        ("later", Value::Unknown.sensitive()),
    ]);
    assert_eq!(stored(&value), value);
    assert_eq!(stored(&value).redacted()["posing"], posing);
}

#[test]
fn the_deepest_value_can_be_stored() {
    let deep = (0..64).fold(Value::from("x").sensitive(), |inner, _| map([("a", inner)]));
    assert_eq!(stored(&deep), deep);
}

#[test]
fn only_revealing_shows_a_sensitive_part() {
    let value =
        map([("a", "x".into()), ("b", Value::from("hush").sensitive()), ("c", Value::Unknown)]);
    assert_eq!(format!("{value:?}"), r#"{"a":"x","b":"(sensitive)","c":"(known after apply)"}"#);
    assert_eq!(value.known_fields(), fields(json!({"a": "x", "b": "hush"})));
    assert_eq!(value.sensitive_strings(), ["hush"]);
}

#[test]
fn numbers_compare_by_exact_value() {
    let number = |text: &str| Numeral::parse(text).unwrap();
    for (a, b) in [("1", "1.0"), ("100", "1e2"), ("-0", "0.0"), ("0.05", "5E-2")] {
        assert_eq!(number(a), number(b));
    }
    let long = "12345678901234567890123456789";
    for (a, b) in [("1", "-1"), ("1", "10"), (&format!("{long}0"), &format!("{long}1") as &str)] {
        assert_ne!(number(a), number(b));
    }
}

#[test]
fn a_sensitive_part_stays_so_when_it_drifts() {
    let origin =
        map([("body", map([("token", Value::from("old").sensitive()), ("n", "1".into())]))]);
    let catalog = catalog();
    let marked = |body| {
        let attributes = fields(json!({"id": "7", "reply": {"echo": body}}));
        mark(
            catalog.get("item").unwrap().info(),
            &origin,
            &fields(json!({"body": body})),
            &attributes,
        )
    };
    let drifted = marked(json!({"token": "new", "n": "2"}));
    assert_eq!(drifted.spec.redacted(), json!({"body": {"token": "(sensitive)", "n": "2"}}));
    assert_eq!(drifted.attributes.redacted(), json!({"id": "7", "reply": "(sensitive)"}));
    assert_eq!(marked(json!(["old"])).spec.redacted(), json!({"body": "(sensitive)"}));
}
