use serde_json::json;

use super::world::{SHOP, World, assert_one_fault, stored};
use crate::{Value, step::Progress};

#[test]
fn a_step_tells_as_planned_from_done_from_changed() {
    let text = "resources:
  a: {kind: item, connection: c, ignore_changes: [body.seen], spec: {path: a, body: {n: 1}}}";
    let world = World::after(text);
    let (update, replace) = (text.replace("n: 1", "n: 2"), text.replace("path: a", "path: b"));
    let item = |path: &str, n: u8| Some(json!({"path": path, "body": {"n": n, "seen": 9}}));
    for (text, current, expected) in [
        (update.as_str(), item("a", 1), "AsPlanned"),
        (&update, item("a", 2), "Done"),
        (&update, item("a", 3), "`a` had `body` changed outside"),
        (&update, None, "`a` was deleted outside"),
        (&replace, item("a", 1), "AsPlanned"),
        (&replace, None, "AsPlanned"),
        (&replace, item("b", 1), "Done"),
        ("resources:", Some(json!({"path": "a", "body": {"n": 1.0}})), "AsPlanned"),
        ("resources:", item("a", 3), "changed outside"),
        ("resources:", None, "Done"),
    ] {
        let step = stored(&world.plan(text).steps[0]);
        let spec = world.final_spec(&step).map(Result::unwrap);
        let progress = step.progress(current.as_ref().map(Value::from).as_ref(), spec.as_ref());
        assert!(format!("{progress:?}").contains(expected), "{text} {current:?}: {progress:?}");
    }
}

#[test]
fn a_resource_that_came_back_is_not_deleted_by_a_plan_that_found_it_gone() {
    let world = World::after("resources: {a: {kind: value}}");
    let mut emptied = world.clone();
    emptied.delete_by_hand("a");
    let step = &emptied.plan("resources:").steps[0];
    assert!(matches!(step.progress(world.read(step).as_ref(), None), Progress::Changed(_)));
}

#[test]
fn a_late_value_is_checked_against_the_kind() {
    let text = "resources:
  a: {kind: item, connection: c, spec: {path: a, body: 500}}
  b: {kind: role, connection: c, spec: {name: b, limit: '${a.reply.echo}'}}";
    let mut world = World::default();
    let plan = world.plan(text);
    assert_one_fault(
        &world.final_spec(&plan.steps[1]).unwrap().unwrap_err(),
        "`a` is not in state",
    );
    world.run(&plan.steps[0]);
    assert_one_fault(
        &world.final_spec(&plan.steps[1]).unwrap().unwrap_err(),
        "/limit must be at most",
    );
}

#[test]
fn a_late_value_must_agree_with_what_the_plan_showed() {
    let text = "resources:
  pw: {kind: password}
  a: {kind: value, spec: {input: {shown: 1, late: '${pw.value}'}}}
  b: {kind: value, spec: {input: '${a.output}'}}";
    let mut world = World::default();
    let plan = world.converge(text);
    let attributes = json!({"output": {"shown": 2, "late": "x"}});
    world.state.resources.get_mut("a").unwrap().attributes = (&attributes).into();
    assert_one_fault(
        &world.final_spec(&plan.steps[2]).unwrap().unwrap_err(),
        "not what the plan showed",
    );
}

#[test]
fn after_a_failed_apply_only_the_outputs_of_what_exists_are_kept() {
    let mut world = World::default();
    let plan = world.plan(&format!("{SHOP}  role: ${{owner.name}}"));
    plan.steps[..2].iter().for_each(|step| world.run(step));
    let outputs = plan.outputs.unwrap().evaluate(|name| world.attributes_of(name));
    assert_eq!(outputs.keys().collect::<Vec<_>>(), ["role"]);
}
