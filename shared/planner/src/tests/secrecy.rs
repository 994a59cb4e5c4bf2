use serde_json::json;

use super::world::{World, changes, fields, lines};

const TEXT: &str = "
variables: {token: {sensitive: true}}
resources:
  r: {kind: role, connection: c, spec: {name: r, password: {secret: main}}}
  v: {kind: value, spec: {input: {open: 1, header: 'Bearer ${var.token}'}}}
outputs:
  open: ${v.output.open}
  header: ${v.output.header}
";

fn world() -> World {
    let mut world = World::default();
    world.set_secret("main", "hush-1");
    world.variables = fields(json!({"token": "hush-2"}));
    world
}

#[test]
fn only_what_is_built_from_a_sensitive_value_is_hidden() {
    let mut world = world();
    world.converge(TEXT);
    assert_eq!(format!("{:?}", world.state.outputs), r#"{"header": "(sensitive)", "open": 1}"#);
    assert_eq!(world.state.outputs["header"].revealed(), "Bearer hush-2");
}

#[test]
fn a_rotated_secret_is_an_update_that_shows_neither_value() {
    let mut world = world();
    world.converge(TEXT);
    world.set_secret("main", "hush-3");
    let plan = world.converge(TEXT);
    assert_eq!(changes(&plan), ["update r"]);
    assert!(plan.changes[0].fields[0].sensitive && !plan.changes[0].drift);
    assert!(!format!("{plan:?}").contains("hush"));
}

#[test]
fn a_value_that_becomes_sensitive_is_hidden_from_then_on() {
    let mut world = world();
    world.converge(&TEXT.replace("sensitive: true", ""));
    let plan = world.converge(TEXT);
    assert!(plan.changes.is_empty());
    assert_eq!(plan.output_changes[0].before, "(sensitive)");
    assert!(!format!("{:?}", world.state).contains("hush"));
}

#[test]
fn a_fault_about_a_sensitive_value_does_not_quote_it() {
    for (declaration, spec, token) in [
        ("type: number", "{name: r}", json!("hush")),
        ("type: map", "{name: r}", json!("{hush: 1, hush: 2}")),
        ("", "{name: r, login: '${var.token}'}", json!("hush")),
        ("", "{name: r, groups: '${var.token}'}", json!([{"hush": 1}])),
        ("", "{name: r, password: '${var.token.x}'}", json!({"hush": 1})),
        ("", "'${var.token}'", json!({"hush": 1})),
    ] {
        let text = format!(
            "variables: {{token: {{sensitive: true, {declaration}}}}}
resources: {{r: {{kind: role, connection: c, spec: {spec}}}}}"
        );
        let mut world = World::default();
        world.variables = fields(json!({"token": token}));
        let faults = lines(&world.try_plan(&text).unwrap_err());
        assert!(!faults.contains("hush"), "{faults}");
    }
}
