use serde_json::json;

use super::{
    kinds::catalog,
    world::{SHOP, World, changes},
};
use crate::{Plan, plan, step::Work};

/// The steps, as `WORK NAME AFTER`.
fn steps(plan: &Plan) -> Vec<String> {
    let work = |work: &Work| match work {
        Work::Create { .. } => "create",
        Work::Update { .. } => "update",
        Work::Replace { .. } => "replace",
        Work::Delete { .. } => "delete",
        _ => "record",
    };
    plan.steps
        .iter()
        .map(|s| format!("{} {} {:?}", work(&s.work), s.logical_name, s.after))
        .collect()
}

fn roles(roles: &[(&str, &str, &str)]) -> String {
    let role = |(logical, name, rest): &(&str, &str, &str)| {
        format!("  {logical}: {{kind: role, connection: c, spec: {{name: {name}}}, {rest}}}\n")
    };
    format!("resources:\n{}", roles.iter().map(role).collect::<String>())
}

#[test]
fn nested_replacements_are_taken_down_in_one_order_and_put_up_in_the_other() {
    let text = SHOP.replace("[billing, search]", "[a]");
    let plan = World::after(&text).converge(&text.replace("default: dev", "default: live"));
    assert_eq!(changes(&plan), ["replace owner", "replace db", "replace schemas[a]"]);
    let expected = [
        "delete schemas[a] []",
        "delete db [0]",
        "replace owner [1]",
        "create db [1, 2]",
        "create schemas[a] [0, 3]",
    ];
    assert_eq!(steps(&plan), expected);
}

#[test]
fn order_passes_through_an_unchanged_resource() {
    let text = "resources:
  c: {kind: value, depends_on: [b], spec: {input: 1}}
  b: {kind: value, depends_on: [a]}
  a: {kind: value, spec: {input: 1}}";
    let plan = World::after(text).plan(&text.replace("input: 1", "input: 2"));
    assert_eq!(steps(&plan), ["update a []", "update c [0]"]);
}

#[test]
fn a_resource_lets_go_before_what_it_held_is_deleted() {
    let db = |owner: &str| {
        format!(
            "  db: {{kind: database, connection: c, spec: {{name: d, owner: '${{{owner}.name}}'}}}}"
        )
    };
    let mut world = World::after(&(roles(&[("old", "a", "")]) + &db("old")));
    let plan = world.converge(&(roles(&[("new", "b", "")]) + &db("new")));
    assert_eq!(steps(&plan), ["create new []", "update db [0]", "delete old [1]"]);
}

#[test]
fn an_identity_is_given_up_before_it_is_taken() {
    let mut world = World::after(&roles(&[("a", "x", "")]));
    let plan = world.converge(&roles(&[("b", "x", ""), ("a", "y", "")]));
    assert_eq!(steps(&plan), ["replace a []", "create b [0]"]);
    let swap = world.converge(&roles(&[("b", "y", ""), ("a", "x", "")]));
    assert_eq!(steps(&swap), ["delete b []", "delete a []", "create b [0, 1]", "create a [0, 1]"]);
}

#[test]
fn in_a_cycle_the_softer_edge_gives_way() {
    let mut world = World::after(&roles(&[("old", "x", ""), ("user", "u", "depends_on: [old]")]));
    world.change_by_hand("user", "login", json!(true));
    let text = roles(&[("old", "y", ""), ("new", "x", ""), ("user", "u", "depends_on: [new]")]);
    let expected = ["delete old []", "create old [0]", "create new [0]", "update user [2]"];
    assert_eq!(steps(&world.plan(&text)), expected);
}

#[test]
fn a_cycle_in_state_does_not_stop_a_destroy() {
    let mut world = World::after(SHOP);
    world.state.resources.get_mut("pw").unwrap().depends_on = vec!["owner".into()];
    let plan = plan::destroy("shop", &catalog(), &world.state, &world.observe());
    assert_eq!(steps(&plan)[2..], ["delete db [0, 1]", "delete owner [2]", "delete pw []"]);
}

#[test]
fn many_steps_on_each_side_of_an_unchanged_resource_do_not_multiply() {
    let text = format!(
        "resources:
  a: {{kind: value, for_each: &keys {:?}, spec: {{input: old}}}}
  middle: {{kind: value, depends_on: [a]}}
  b: {{kind: value, for_each: *keys, depends_on: [middle], spec: {{input: old}}}}",
        (0..800).collect::<Vec<_>>()
    );
    let plan = World::after(&text).plan(&text.replace("old", "new"));
    assert_eq!(plan.steps[799].after, (0..799).collect::<Vec<_>>());
    assert!(plan.steps[800..].iter().all(|step| step.after == [799]));
}
