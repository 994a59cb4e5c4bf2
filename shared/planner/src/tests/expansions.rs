use serde_json::{Value as Json, json};

use super::world::{SHOP, World, assert_one_fault, changes, expand, fields, lines};

fn outputs(text: &str, variables: Json) -> Json {
    let mut world = World::default();
    world.variables = fields(variables);
    world.converge(text);
    world.state.outputs.iter().map(|(key, value)| (key.clone(), value.revealed())).collect()
}

#[test]
fn supplied_values_are_converted_to_the_declared_type() {
    for (declaration, supplied, expected) in [
        ("type: number", "\"3\"", "3"),
        ("type: integer", "\"3\"", "3"),
        ("type: boolean", "\"true\"", "true"),
        ("type: list", "\"[a, no]\"", r#"["a","no"]"#),
        ("type: map", "\"{a: 1}\"", r#"{"a":1}"#),
        ("type: string", "1.10", "\"1.10\""),
        ("type: string", "false", "\"false\""),
        ("type: any", "\"3\"", "\"3\""),
        ("default: 1", "\"3\"", "3"),
        ("type: string, default: True", "null", "\"True\""),
        ("type: string", "\"${var.v}\"", "\"${var.v}\""),
    ] {
        let text =
            format!("variables: {{v: {{{declaration}}}}}\nresources:\noutputs:\n  v: ${{var.v}}");
        let supplied: Json = serde_json::from_str(supplied).unwrap();
        assert_eq!(outputs(&text, json!({"v": supplied}))["v"].to_string(), expected);
    }
}

#[test]
fn unknown_missing_and_ill_typed_variables_are_listed_together() {
    let text = "variables: {size: {type: integer}, zone: {}}\nresources:";
    let expected = "\
0:0 /variables/zon unknown variable `zon`; did you mean `zone`?
0:0 /variables/size the variable `size` has the wrong type: expected a whole number, found a string
0:0 /variables/zone the variable `zone` has no default; give it a value";
    assert_eq!(lines(&expand(text, json!({"zon": 1, "size": "1.5"})).unwrap_err()), expected);
}

#[test]
fn references_keep_types_join_as_text_and_can_be_escaped() {
    let text = "
variables: {m: {default: {list: [1.10, true], a b: x}}, k: {default: a b}}
resources:
outputs:
  typed: ${var.m.list}
  joined: v${ var.m.list[0] }-${var.m.list.1}
  keys: ${var.m[var.k]}${var.m['a b']}${var.m[${var.k}]}
  escaped: $${var.k} costs $5";
    let expected =
        r#"{"escaped":"${var.k} costs $5","joined":"v1.10-true","keys":"xxx","typed":[1.10,true]}"#;
    assert_eq!(outputs(text, json!({})).to_string(), expected);
}

#[test]
fn a_scalar_in_a_string_field_stays_as_typed() {
    let text = "resources:
  r: {kind: role, connection: c, spec: {name: 1e3, groups: [no, 1.10, 007, True], login: null}}
  s: {kind: role, connection: c, for_each: [1.10], spec: {name: '${each.value}'}}";
    let world = World::after(text);
    let spec = |name: &str| world.state.resources[name].spec.revealed();
    let groups = ["007", "1.10", "True", "no"];
    assert_eq!(spec("r"), json!({"name": "1e3", "groups": groups, "login": false}));
    assert_eq!(spec("s[1.10]")["name"], "1.10");
}

#[test]
fn two_sets_can_be_wired_instance_to_instance() {
    let text = "
variables: {teams: {default: {a: {server: east}, b: {server: west}}}}
resources:
  all: {kind: value, depends_on: [dbs]}
  dbs:
    kind: database
    connection: ${each.value.server}
    for_each: ${var.teams}
    spec:
      name: ${roles[${each.key}].name}
      owner: ${roles[each.key].name}
  roles: {kind: role, connection: east, for_each: [a, b], spec: {name: 'r_${each.key}'}}";
    let state = World::after(text).state;
    assert_eq!(state.resources["dbs[b]"].depends_on, ["roles[b]"]);
    assert_eq!(state.resources["dbs[b]"].spec.revealed(), json!({"name": "r_b", "owner": "r_b"}));
    assert_eq!(state.resources["all"].depends_on, ["dbs[a]", "dbs[b]"]);
    let connections = expand(text, json!({})).unwrap().connections();
    assert_eq!(connections.iter().map(|c| &c.name).collect::<Vec<_>>(), ["east", "east", "west"]);
    let faults = expand(text, json!({"teams": {"c": {"server": "east"}}})).unwrap_err();
    assert!(
        lines(&faults).starts_with("10:13 /resources/dbs/spec/name unknown resource `roles[c]`")
    );
}

#[test]
fn reordering_a_list_changes_nothing() {
    let plan = World::after(SHOP).plan(&SHOP.replace("[billing, search]", "[search, billing]"));
    assert_eq!((changes(&plan), plan.summary.unchanged), (vec![], 5));
}

#[test]
fn a_fault_that_every_instance_has_is_reported_once() {
    let text = "resources:
  r: {kind: role, connection: c, for_each: [a, b], spec: {name: x, login: '${each.key}'}}";
    let expected =
        "2:75 /resources/r/spec/login expected true or false, found a string (in `r[a]`)";
    assert_one_fault(&expand(text, json!({})).unwrap_err(), expected);
}

#[test]
fn expansion_stops_at_its_limits() {
    let text = |second: &str| {
        format!(
            "variables: {{keys: {{}}, text: {{default: x}}}}
resources:
  a: {{kind: value, for_each: '${{var.keys}}'}}
  b: {{kind: value, for_each: '${{var.keys}}', {second}}}"
        )
    };
    let input = "spec: {input: '${var.text}'}";
    for (second, keys, length, expected) in [
        ("", 25_001, 1, "more than 50000 resources"),
        ("depends_on: [a]", 1000, 1, "more than 500000 dependencies"),
        (input, 1, 1 << 20, "larger than 1 MiB"),
        (input, 100, 1_000_000, "together pass 64 MiB"),
    ] {
        let variables = json!({"keys": (0..keys).collect::<Vec<_>>(), "text": "x".repeat(length)});
        assert_one_fault(&expand(&text(second), variables).unwrap_err(), expected);
    }
}
