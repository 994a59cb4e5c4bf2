use serde_json::json;

use super::{
    kinds::catalog,
    world::{SHOP, World, attributes, blockers, changes, expand, fields, resource_id},
};
use crate::{
    Plan,
    plan::{self, Found},
};

fn import(world: &World, text: &str, name: &str, database: Option<&str>) -> Plan {
    let found = database.map(|database| {
        let spec = fields(json!({"name": database, "owner": "shop_dev"}));
        let attributes = attributes("database", "theirs", &spec);
        Found {
            resource_id: resource_id(99),
            external_id: "theirs".into(),
            spec,
            attributes,
            memo: None,
        }
    });
    let expansion = expand(text, json!({})).unwrap();
    plan::import(&expansion, &world.secrets, &world.state, name, found).unwrap()
}

#[test]
fn destroy_deletes_dependants_first_and_clears_the_outputs() {
    let mut world = World::after(SHOP);
    let plan = plan::destroy("shop", &catalog(), &world.state, &world.observe());
    let expected = ["schemas[billing]", "schemas[search]", "db", "owner", "pw"];
    assert_eq!(changes(&plan), expected.map(|name| format!("delete {name}")));
    assert_eq!(plan.output_changes.len(), 2);
    world.apply(&plan);
    assert_eq!((world.state, world.outside.len()), (Default::default(), 0));
}

#[test]
fn an_import_foresees_what_it_refers_to_and_is_not_replaced_for_an_unreadable_field() {
    let text = SHOP.replace("owner: $", "template: base\n      owner: $");
    let mut world = World::default();
    let expansion = expand(&text, json!({})).unwrap();
    let target =
        plan::import_target(&expansion, &world.secrets, &world.state, "db").unwrap().unwrap();
    assert_eq!(target.spec.known_fields()["owner"], "shop_dev");
    let plan = import(&world, &text, "db", Some("shop_dev"));
    assert_eq!(changes(&plan), ["import db"]);
    assert!(plan.outputs.is_none());
    world.apply(&plan);
    world.outside.insert("theirs".into(), world.state.resources["db"].spec.known_fields());
    assert_eq!(world.plan(&text).summary.unchanged, 1);
}

#[test]
fn a_bad_import_is_blocked() {
    let text = SHOP
        .replace("  pw:", "  copy: {kind: database, connection: local, spec: {name: c}}\n  pw:");
    let world = World::after(SHOP);
    for (name, database, expected) in [
        ("db", Some("c"), "already_mapped"),
        ("cpy", Some("c"), "not_in_definition"),
        ("copy", None, "not_found"),
        ("copy", Some("shop_dev"), "duplicate_identity"),
    ] {
        assert_eq!(blockers(&import(&world, &text, name, database)), [expected]);
    }
}

#[test]
fn after_a_rename_the_renamed_file_plans_nothing() {
    let mut world = World::after(SHOP);
    for (old, new) in [("db", "main"), ("schemas", "areas")] {
        world.apply(&plan::rename(&world.state, old, new));
    }
    let text =
        SHOP.replace("db:", "main:").replace("${db.", "${main.").replace("schemas:", "areas:");
    let plan = world.plan(&text);
    assert!(plan.changes.is_empty() && plan.refreshes.is_empty() && plan.output_changes.is_empty());
}

#[test]
fn a_bad_rename_is_blocked() {
    let state = World::after(SHOP).state;
    for (old, new, expected) in [
        ("dbb", "main", "not_mapped"),
        ("db", "owner", "already_mapped"),
        ("db", "var", "invalid_name"),
        ("db", "a[]", "invalid_name"),
        ("schemas", "a[b]", "invalid_name"),
    ] {
        assert_eq!(blockers(&plan::rename(&state, old, new)), [expected]);
    }
}

#[test]
fn detach_takes_whole_sets_and_protected_resources_and_leaves_them_outside() {
    let mut world = World::after(&SHOP.replace("kind: schema", "kind: schema\n    protect: true"));
    let plan = plan::detach(&world.state, &["schemas".into(), "schemas[search]".into()]);
    assert_eq!(changes(&plan), ["detach schemas[billing]", "detach schemas[search]"]);
    world.apply(&plan);
    assert_eq!((world.state.resources.len(), world.outside.len()), (3, 5));
    assert_eq!(blockers(&plan::detach(&world.state, &["schemas".into()])), ["not_mapped"]);
}
