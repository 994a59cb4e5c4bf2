use serde_json::json;

use super::world::{SHOP, World, assert_one_fault, blockers, changes};
use crate::{Plan, state::Observation, step::Work};

const ITEMS: &str = "
resources:
  a: {kind: item, connection: c, spec: {path: a, body: {size: 1, tags: {x: 1}}}}
  by_id: {kind: value, spec: {input: '${a.id}'}}
  by_reply: {kind: value, spec: {input: '${a.reply.echo.size}'}}
";

/// The fields of a change, as `FIELD: BEFORE -> AFTER`, with `!` if it forces replacement.
fn diff(plan: &Plan, change: usize) -> Vec<String> {
    let line = |field: &keelson_model::plan::FieldChange| {
        let mark = if field.forces_replacement { "!" } else { "" };
        format!("{}{mark}: {} -> {}", field.field, field.before, field.after)
    };
    plan.changes[change].fields.iter().map(line).collect()
}

#[test]
fn a_first_plan_creates_everything_and_knows_what_it_can() {
    let mut world = World::default();
    let plan = world.converge(SHOP);
    let expected = ["pw", "owner", "db", "schemas[billing]", "schemas[search]"];
    assert_eq!(changes(&plan), expected.map(|name| format!("create {name}")));
    assert_eq!(diff(&plan, 2), [r#"name: null -> "shop_dev""#, r#"owner: null -> "shop_dev""#]);
    let needs: Vec<_> = plan.steps.iter().map(|step| step.needs().len()).collect();
    assert_eq!(needs, [0, 1, 0, 0, 0]);
    assert_eq!(plan.targets[3].identity.as_deref(), Some("schema shop_dev.billing"));
    assert_eq!(plan.targets[1].spec.known_fields().keys().collect::<Vec<_>>(), ["name", "login"]);
    assert_eq!(world.state.outputs["url"].revealed(), "postgres://shop_dev:hush-x1@host/shop_dev");
}

#[test]
fn a_schema_dropped_by_hand_is_all_that_is_restored() {
    let mut world = World::after(SHOP);
    let id = world.state.resources["schemas[search]"].resource_id;
    world.delete_by_hand("schemas[search]");
    let plan = world.converge(SHOP);
    assert_eq!(changes(&plan), ["create schemas[search]"]);
    assert!(plan.changes[0].drift && plan.changes[0].reason.contains("deleted outside"));
    assert_ne!(world.state.resources["schemas[search]"].resource_id, id);
}

#[test]
fn a_reason_tells_drift_from_a_new_definition() {
    let mut world = World::after(SHOP);
    world.change_by_hand("owner", "login", json!(true));
    let plan = world.converge(&SHOP.replace("password: $", "limit: 5\n      password: $"));
    assert_eq!(changes(&plan), ["update owner"]);
    assert_eq!(plan.changes[0].reason, "`limit` changed; `login` changed outside Keelson");
    assert!(plan.changes[0].drift);
}

#[test]
fn an_update_keeps_the_attributes_that_it_cannot_affect() {
    let plan = World::after(ITEMS).converge(&ITEMS.replace("{x: 1}", "{y: 1.0}"));
    assert_eq!(changes(&plan), ["update a", "update by_reply"]);
    assert_eq!(diff(&plan, 0), ["body.tags.y: null -> 1.0", "body.tags.x: 1 -> null"]);
    assert_eq!(diff(&plan, 1), [r#"input: 1 -> "(known after apply)""#]);
    assert!(plan.changes[1].fields[0].unknown);
}

#[test]
fn a_respelled_number_or_a_reordered_set_is_no_change() {
    let text =
        format!("{ITEMS}  r: {{kind: role, connection: c, spec: {{name: r, groups: [a, b]}}}}");
    let plan =
        World::after(&text).plan(&text.replace("size: 1", "size: 1.0").replace("[a, b]", "[b, a]"));
    assert!(plan.changes.is_empty());
}

#[test]
fn a_fixed_field_a_kind_or_a_connection_forces_replacement() {
    let text = "resources: {r: {kind: role, connection: c, spec: {name: a}}}";
    for (from, to, expected) in [
        ("name: a", "name: b", r#"name!: "a" -> "b""#),
        ("kind: role", "kind: database", r#"kind!: "role" -> "database""#),
        ("connection: c", "connection: d", r#"connection!: "c" -> "d""#),
    ] {
        let plan = World::after(text).converge(&text.replace(from, to));
        assert_eq!(changes(&plan), ["replace r"]);
        assert_eq!(diff(&plan, 0)[0], expected);
    }
}

#[test]
fn what_rests_on_a_replaced_resource_is_replaced_with_it() {
    let text = SHOP.replace("owner: $", "template: other\n      owner: $");
    let plan = World::after(SHOP).converge(&text);
    assert_eq!(
        changes(&plan),
        ["replace db", "replace schemas[billing]", "replace schemas[search]"]
    );
    assert_eq!(plan.changes[1].reason, "it rests on `db`, which is replaced");
    assert!(plan.targets.iter().all(|target| target.held));
}

#[test]
fn an_ignored_field_keeps_the_value_that_it_has_outside() {
    let text = ITEMS.replace("kind: item,", "kind: item, ignore_changes: [body.tags, path],");
    let mut world = World::after(&text);
    world.change_by_hand("a", "body", json!({"size": 1, "tags": "theirs"}));
    assert!(world.converge(&text.replace("path: a", "path: b")).changes.is_empty());
    let plan = world.converge(&text.replace("size: 1", "size: 2"));
    assert_eq!(diff(&plan, 0), ["body.size: 1 -> 2"]);
    assert_eq!(world.outside["x1"]["body"], json!({"size": 2, "tags": "theirs"}));
}

#[test]
fn bookkeeping_is_refreshed_without_a_change() {
    let mut world = World::after(SHOP);
    world.change_by_hand("owner", "limit", json!(5));
    let text = (SHOP.replace("password: $", "limit: 5\n      password: $"))
        .replace("kind: database", "kind: database\n    depends_on: [pw]")
        .replace("kind: password", "kind: password, timeout_seconds: 5");
    let plan = world.converge(&text);
    assert!(plan.changes.is_empty() && plan.steps.is_empty());
    assert_eq!(
        plan.refreshes.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["pw", "owner", "db"]
    );
}

#[test]
fn an_attribute_that_moved_outside_reaches_its_dependants() {
    let world = World::after(ITEMS);
    let mut observations = world.observe();
    if let Some(Observation::Found { attributes, .. }) = observations.get_mut("a") {
        attributes["id"] = json!("moved");
    }
    let expansion = super::world::expand(ITEMS, json!({})).unwrap();
    let plan = crate::plan::normal("shop", &expansion, &world.secrets, &world.state, &observations)
        .unwrap();
    assert_eq!(changes(&plan), ["update by_id"]);
    assert_eq!(plan.refreshes[0].0, "a");
}

#[test]
fn protection_outlasts_the_file_until_lifting_it_is_applied() {
    let text = |rest: &str| format!("resources: {{r: {{kind: role, connection: c, {rest}}}}}");
    let mut world = World::after(&text("protect: true, spec: {name: a}"));
    for (text, change) in
        [("resources: {}".into(), "delete r"), (text("spec: {name: b}"), "replace r")]
    {
        let plan = world.plan(&text);
        assert_eq!((blockers(&plan), changes(&plan)), (vec!["protected"], vec![change.into()]));
    }
    let plan = world.converge(&text("spec: {name: a}"));
    assert_eq!(diff(&plan, 0), ["protect: true -> false"]);
    assert!(matches!(plan.steps[0].work, Work::Record(_)) && plan.targets.is_empty());
    assert_eq!(changes(&world.converge("resources: {}")), ["delete r"]);
}

#[test]
fn a_changed_logical_name_is_blocked_and_suggests_rename() {
    let plan = World::after(SHOP).plan(&SHOP.replace("schemas:", "areas:"));
    assert_eq!(blockers(&plan), ["rename_suggested"; 2]);
    assert!(
        plan.blockers[0]
            .message
            .ends_with("`keelson rename shop 'schemas[billing]' 'areas[billing]'`")
    );
}

#[test]
fn two_resources_cannot_claim_one_thing_on_one_connection() {
    let text = "resources: {r: {kind: role, connection: c, for_each: [a, b], spec: {name: x}}}";
    assert_eq!(blockers(&World::default().plan(text)), ["duplicate_identity"]);
    let apart = text.replace("connection: c", "connection: '${each.key}'");
    assert!(World::default().plan(&apart).blockers.is_empty());
}

#[test]
fn a_mapping_that_is_gone_and_unwanted_is_still_deleted() {
    let mut world = World::after(SHOP);
    world.delete_by_hand("schemas[search]");
    let plan = world.converge(&SHOP.replace("[billing, search]", "[billing]"));
    assert_eq!(changes(&plan), ["delete schemas[search]"]);
    assert!(plan.changes[0].drift);
}

#[test]
fn a_fault_that_needs_an_attribute_to_show_has_its_position() {
    let text = format!("{ITEMS}  late: {{kind: value, spec: {{input: '${{a.reply.nope}}'}}}}");
    let faults = World::after(ITEMS).try_plan(&text).unwrap_err();
    assert_one_fault(&faults, "6:37 /resources/late/spec/input `a.reply.nope` refers to nothing");
}

#[test]
fn a_chain_as_long_as_a_blueprint_is_planned() {
    let link =
        |n: usize| format!("  r{n}: {{kind: value, spec: {{input: '${{r{}.output}}'}}}}\n", n + 1);
    let links: String = (1..50_000).map(link).collect();
    let text = format!("resources:\n{links}  r50000: {{kind: value, spec: {{input: end}}}}");
    let plan = World::default().plan(&text);
    assert_eq!(diff(&plan, 49_999), [r#"input: null -> "end""#]);
    assert_eq!(plan.steps[49_999].after, [49_998]);
}
