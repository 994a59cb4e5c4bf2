//! References to other blueprints' outputs.

use serde_json::json;

use super::world::{World, assert_one_fault, changes, define, expand, fields};
use crate::{Value, plan, upstream::Upstreams};

const APP: &str = "
variables: {env: {default: dev}}
blueprints: {base: 'platform/${var.env}'}
resources:
  roles:
    kind: role
    connection: c
    for_each: ${blueprint.base.teams}
    spec: {name: '${each.key}', password: '${blueprint.base.password}'}
outputs: {url: 'pg://${blueprint.base.password}'}
";

fn base(password: Value) -> Upstreams {
    let outputs =
        [("teams", Value::from(&json!(["a"]))), ("password", password), ("idle", Value::Null)];
    [("platform/dev".into(), outputs.map(|(key, value)| (key.to_owned(), value)).into())].into()
}

#[test]
fn another_blueprints_outputs_are_known_like_variables_and_keep_their_marks() {
    let (definition, none, world) = (define(APP).unwrap(), fields(json!({})), World::default());
    let wanted = definition.upstreams(&fields(json!({"env": "prod"}))).unwrap();
    assert_eq!((&*wanted[0].name, &*wanted[0].pointer), ("platform/prod", "/blueprints/base"));

    let expansion = definition.expand_with(&none, &base(Value::from("hush").sensitive())).unwrap();
    let used = Vec::from_iter(expansion.borrowed_outputs().map(|(_, key)| key));
    assert_eq!(used, ["password", "teams"]);
    let plan =
        plan::normal("app", &expansion, &world.secrets, &world.state, &world.observe()).unwrap();
    assert_eq!(changes(&plan), ["create roles[a]"]);
    assert!(plan.output_changes[0].sensitive && !format!("{plan:?}").contains("hush"));

    assert_one_fault(
        &definition.expand_with(&none, &base("plain".into())).unwrap_err(),
        "is a secret field",
    );
    let misspelled = define(&APP.replace("base.teams", "base.team")).unwrap();
    let faults = misspelled.expand_with(&none, &base(Value::from("hush").sensitive())).unwrap_err();
    assert_one_fault(&faults, "in platform/dev: unknown output `team`; did you mean `teams`?");
}

#[test]
fn each_misuse_of_another_blueprint_is_named() {
    let inside = "modules: {m: {resources: {}, outputs: {o: '${blueprint.base.x}'}}}";
    for (text, expected) in [
        (APP.to_owned(), "cannot read other blueprints; use a variable"),
        (APP.replace("base.teams", "bass.teams"), "unknown entry of `blueprints` `bass`"),
        (APP.replace("base.teams", "base"), "one of its outputs"),
        (APP.replace("'platform/${var.env}'", "Not/Valid"), "`Not` is not a valid name"),
        (APP.replace("${var.env}", "${blueprint.base.x}"), "can use only variables"),
        (format!("{APP}{inside}"), "pass the value as an input"),
    ] {
        assert_one_fault(&expand(&text, json!({})).unwrap_err(), expected);
    }
}
