//! Replaces that create first, and those that are asked for.

use super::world::{SHOP, World, assert_one_fault, blockers, changes};
use crate::{Plan, step::Work};

/// Each step, and after `<` the steps that it waits for.
fn steps(plan: &Plan) -> Vec<String> {
    let name = |index: usize| {
        let step = &plan.steps[index];
        let verb = match step.work {
            Work::Create { .. } => "create",
            Work::Delete { .. } => "delete",
            Work::Update { .. } => "update",
            _ => "replace",
        };
        format!("{verb} {}", step.logical_name.split('~').next().unwrap())
    };
    let line = |index: usize| {
        let awaited: Vec<_> = plan.steps[index].after.iter().map(|other| name(*other)).collect();
        format!("{} < {}", name(index), awaited.join(", ")).trim_end_matches(" < ").to_owned()
    };
    (0..plan.steps.len()).map(line).collect()
}

const CHAIN: &str = "
resources:
  role: {kind: role, connection: c, create_before_destroy: true, spec: {name: old}}
  alias: {kind: value, spec: {input: '${role.name}'}}
  db: {kind: database, connection: c, spec: {name: d, owner: '${alias.output}'}}
";

#[test]
fn the_old_resource_goes_once_all_that_used_it_have_moved_to_the_new_one() {
    let plan = World::after(CHAIN).converge(&CHAIN.replace("old", "new"));
    assert_eq!(changes(&plan), ["replace role", "update alias", "update db"]);
    assert!(plan.changes[0].create_before_destroy);
    let expected = [
        "create role",
        "update alias < create role",
        "update db < update alias",
        "delete role < create role, update alias, update db",
    ];
    assert_eq!(steps(&plan), expected);
}

#[test]
fn after_an_apply_that_stopped_between_the_halves_the_next_one_keeps_that_order() {
    let (mut world, text) = (World::after(CHAIN), CHAIN.replace("old", "new"));
    let old = world.state.resources["role"].resource_id;
    world.run(&world.plan(&text).steps[0]);
    let plan = world.converge(&text);
    assert_eq!(changes(&plan)[2], format!("delete role~{old}"));
    assert_eq!(plan.changes[2].reason, "an earlier apply made its successor");
    assert_eq!(steps(&plan)[2], "delete role < update alias, update db");
}

#[test]
fn going_back_while_the_old_resource_is_retired_frees_its_name_first() {
    let mut world = World::after(CHAIN);
    world.run(&world.plan(&CHAIN.replace("old", "new")).steps[0]);
    assert_eq!(steps(&world.converge(CHAIN))[..2], ["delete role", "create role < delete role"]);
}

const STACK: &str = "
resources:
  suffix: {kind: value, spec: {input: one, replace_on: one}}
  db: {kind: database, connection: c, spec: {name: '${suffix.output}', template: t1}}
  schema: {kind: schema, connection: c, create_before_destroy: true, spec: {database: '${db.name}', name: s}}
";

#[test]
fn what_it_rests_on_is_created_first_too() {
    let plan = World::after(STACK).converge(&STACK.replace("one", "two"));
    let expected = [
        "replace suffix",
        "create db < replace suffix",
        "create schema < create db",
        "delete schema < create schema",
        "delete db < create db, create schema, delete schema",
    ];
    assert_eq!(steps(&plan), expected);
}

#[test]
fn two_that_would_have_one_identity_at_once_block_the_plan() {
    let plan = World::after(CHAIN).plan_replacing(CHAIN, &["role"]).unwrap();
    assert_eq!(blockers(&plan), ["identity_in_use"]);
    assert!(plan.blockers[0].message.contains("would both be role old"));

    let plan = World::after(STACK).plan(&STACK.replace("t1", "t2"));
    assert_eq!(blockers(&plan), ["identity_in_use"; 2]);
    assert!(plan.blockers[0].message.contains("because `schema` depends on it"));

    let pair = |a: &str, b: &str| {
        let role = "kind: role, connection: c, create_before_destroy: true";
        format!(
            "resources: {{a: {{{role}, spec: {{name: {a}}}}}, b: {{{role}, spec: {{name: {b}}}}}}}"
        )
    };
    let mut world = World::after(&pair("x", "y"));
    assert_eq!(blockers(&world.plan(&pair("y", "x"))), ["identity_in_use"; 2]);
    assert!(steps(&world.converge(&pair("y", "z"))).contains(&"create a < delete b".to_owned()));
}

#[test]
fn a_forced_replacement_takes_along_what_rests_on_it_and_respects_protection() {
    let world = World::after(SHOP);
    let forced = |text: &str, name: &str| world.plan_replacing(text, &[name]);
    let plan = forced(SHOP, "pw").unwrap();
    assert_eq!(changes(&plan), ["replace pw", "update owner"]);
    assert_eq!(plan.changes[0].reason, "its replacement was asked for");
    let schemas = ["replace schemas[billing]", "replace schemas[search]"];
    assert_eq!(changes(&forced(SHOP, "schemas").unwrap()), schemas);
    assert_eq!(changes(&forced(SHOP, "db").unwrap())[1..], schemas);
    let protected = SHOP.replace("kind: database", "kind: database\n    protect: true");
    assert_eq!(blockers(&forced(&protected, "db").unwrap()), ["protected"]);
    assert_one_fault(
        &forced(SHOP, "own").unwrap_err(),
        "/replace/0 unknown resource `own`; did you mean `owner`?",
    );
}
