//! `when`.

use serde_json::json;

use super::world::{World, assert_one_fault, changes, expand, fields};

fn conditional(when: &str) -> String {
    format!(
        "variables: {{env: {{default: dev}}, size: {{default: 3}}, flag: , key: {{sensitive: true}}}}
resources:
  v: {{kind: value}}
  x: {{kind: value, when: {when}}}"
    )
}

#[test]
fn a_condition_is_a_boolean_or_is_built_from_four_operators() {
    for (when, holds) in [
        ("true", true),
        ("'${var.flag}'", false),
        ("{not: '${var.flag}'}", true),
        ("{equals: ['${var.env}', dev]}", true),
        ("{equals: ['${var.size}', '3']}", true),
        ("{equals: ['${var.size}', 3.0]}", true),
        ("{equals: ['${var.env}', null]}", false),
        ("{all: [true, '${var.flag}']}", false),
        ("{any: ['${var.flag}', {not: false}]}", true),
        ("{all: []}", true),
        ("{any: []}", false),
    ] {
        let expansion = expand(&conditional(when), json!({"flag": "false", "key": "k"})).unwrap();
        assert_eq!(expansion.logical_names().any(|name| name == "x"), holds, "{when}");
    }
}

#[test]
fn a_doubtful_condition_is_refused_rather_than_taken_as_false() {
    for (when, expected) in [
        ("", "found null"),
        ("yes", "found a string"),
        ("'${var.env}'", "found a string"),
        ("{equal: [1, 1]}", "unknown operator `equal`; did you mean `equals`?"),
        ("{equals: [1]}", "takes a list of two values"),
        ("{any: true}", "takes a list of conditions"),
        ("{not: true, any: []}", "a map with one of"),
        ("{equals: ['${var.key}', k]}", "cannot be sensitive"),
        ("'${v.output}'", "needed before any resource is read"),
    ] {
        let faults = expand(&conditional(when), json!({"flag": true, "key": "k"})).unwrap_err();
        assert_one_fault(&faults, expected);
    }
}

#[test]
fn a_reference_to_what_is_left_out_is_null_and_no_dependency() {
    let text = "
variables: {roles: {default: {a: true, b: true}}}
resources:
  roles: {kind: role, connection: c, for_each: '${var.roles}', when: '${each.value}', spec: {name: '${each.key}'}}
  db: {kind: database, connection: c, depends_on: [roles], spec: {name: d, owner: '${roles[b].name}'}}
";
    let mut world = World::after(text);
    world.variables = fields(json!({"roles": {"a": true, "b": false}}));
    let plan = world.converge(text);
    assert_eq!(changes(&plan), ["update db", "delete roles[b]"]);
    assert_eq!(plan.changes[1].reason, "its `when` is false");
    let db = &world.state.resources["db"];
    assert_eq!((db.spec.get("owner"), &db.depends_on), (None, &vec!["roles[a]".to_owned()]));
    let in_text = world.try_plan(&text.replace("'${roles[b]", "'x${roles[b]"));
    assert_one_fault(&in_text.unwrap_err(), "is null, which cannot be part of a string");
}
