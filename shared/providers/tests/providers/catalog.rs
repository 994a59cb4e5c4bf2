use keelson_planner::{Definition, Document};
use keelson_providers::{catalog, connection_type, kind};
use serde_json::{Value, json};

fn faults(name: &str, spec: Value) -> Vec<String> {
    let faults = kind(name).unwrap().check(spec.as_object().unwrap());
    faults.into_iter().map(|fault| fault.pointer).collect()
}

#[test]
fn every_kind_declares_only_fields_that_it_has_and_is_in_the_reference() {
    let reference = concat!(
        include_str!("../../../../docs/kinds.md"),
        include_str!("../../../../docs/hosted.md"),
        include_str!("../../../../docs/live.md")
    );
    for info in catalog().kinds() {
        let fields = info.schema["properties"].as_object().unwrap();
        assert_eq!(info.schema["additionalProperties"], false, "{}", info.name);
        assert!(!info.schema.to_string().contains("$ref"), "{}", info.name);
        assert!(info.connection_type.iter().all(|name| connection_type(name).is_some()));

        let sources = info.attributes.iter().flat_map(|a| a.same_as.iter().chain(&a.computed_from));
        let listed = [&info.replace_on, &info.secret_fields, &info.identity_fields];
        for field in listed.into_iter().flatten().chain(sources) {
            assert!(fields.contains_key(field), "{} has no `{field}`", info.name);
        }
        let section = reference.split(&format!("## `{}`", info.name)).nth(1).unwrap();
        let section = section.split("\n## ").next().unwrap();
        for (field, schema) in fields {
            assert!(schema["description"].is_string(), "{}: {field}", info.name);
            assert!(section.contains(&format!("`{field}`")), "{}: {field}", info.name);
        }
    }
}

#[test]
fn the_example_is_a_valid_blueprint() {
    let document = Document::parse(include_str!("../../../../examples/shop.yaml")).unwrap();
    assert_eq!(Definition::new(&document, &catalog()).unwrap().name(), Some("shop"));
}

#[test]
fn a_blueprint_with_plugins_can_be_previewed_without_them() {
    let document = Document::parse(include_str!("../../../../examples/plugins.yaml")).unwrap();
    let definition = Definition::new(&document, &catalog()).unwrap();
    let expansion = definition.expand(&Default::default()).unwrap();
    let (secrets, state, seen) = Default::default();
    let plan = keelson_planner::plan::normal("b", &expansion, &secrets, &state, &seen).unwrap();
    assert_eq!(plan.summary.create, 6);
    assert!(kind("terraform.*").is_none() && kind("terraform.").is_none());
}

#[test]
fn a_name_that_postgres_would_cut_or_refuse_is_a_fault() {
    for name in ["", "a\0", "pg_x", "public", "none", &"é".repeat(32)] {
        assert_eq!(faults("postgres.role", json!({"name": name})), ["/name"], "{name}");
    }
    assert_eq!(faults("postgres.database", json!({"name": "template1"})), ["/name"]);
    assert_eq!(faults("postgres.grant", json!({"schema": "pg_catalog"})), ["/schema"]);
    let groups = json!({"member_of": ["pg_monitor", "x".repeat(64)]});
    assert_eq!(faults("postgres.role", groups), ["/member_of/1"]);
}

#[test]
fn a_grant_is_judged_by_what_is_stated_since_the_rest_may_be_unknown() {
    let partial = json!({"role": "r", "database": "d", "privileges": ["usage", "selct"]});
    assert_eq!(faults("postgres.grant", partial), ["/privileges/1"]);
    let stated = json!({"on": "database", "schema": "s", "privileges": ["usage"]});
    assert_eq!(faults("postgres.grant", stated), ["/privileges/0", "/schema"]);
}

#[test]
fn two_spellings_of_one_grant_make_the_same_claim() {
    let claim = |spec: Value, id| kind("postgres.grant")?.identity(spec.as_object()?, id);
    let inferred = claim(json!({"role": "r", "database": "d", "schema": "public"}), None);
    assert_eq!(inferred.as_deref(), Some(r#"grant to "r" on schema "public" in database "d""#));
    assert_eq!(claim(json!({"role": "r", "database": "d", "on": "schema"}), None), inferred);
    assert_eq!(claim(json!({}), Some("r/d/public")), inferred);
    assert_eq!(claim(json!({"role": "r"}), None), None);
}
