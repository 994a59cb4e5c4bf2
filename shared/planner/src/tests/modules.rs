//! Modules: their inputs, outputs, names and files.

use serde_json::{Value as Json, json};

use super::{
    kinds::catalog,
    world::{World, assert_one_fault, blockers, changes, define, expand, fields, lines},
};
use crate::{Definition, Document, plan};

pub const TEAMS: &str = "
variables:
  teams: {type: map, default: {billing: {reads: true}, search: {reads: false}}}
modules:
  login:
    variables: {name: {type: string}}
    resources:
      pw: {kind: password}
      role: {kind: role, connection: c, spec: {name: '${var.name}', password: '${pw.value}'}}
    outputs: {name: '${role.name}', id: '${role.id}', password: '${pw.value}'}
  team:
    variables: {name: {type: string}, db: , reads: {default: false}}
    resources:
      owner: {module: login, inputs: {name: '${var.name}'}}
      reader: {module: login, when: '${var.reads}', inputs: {name: '${var.name}_ro'}}
      schema: {kind: schema, connection: c, spec: {database: '${var.db.name}', name: '${owner.name}'}}
    outputs:
      url: pg://${owner.id}:${owner.password}@${var.db.id}
      reader: ${reader.name}
resources:
  db: {kind: database, connection: c, spec: {name: shop}}
  teams:
    module: team
    for_each: ${var.teams}
    inputs:
      name: ${each.key}
      reads: ${each.value.reads}
      db: {name: '${db.name}', id: '${db.id}'}
outputs:
  url: <${teams[billing].url}>
  readers: ['${teams[billing].reader}', '${teams[search].reader}']
";

/// A blueprint that uses one module, `m`, as `a`.
fn using(module: &str, call: &str) -> String {
    format!(
        "modules: {{m: {{{module}}}}}\nresources:\n  v: {{kind: value}}\n  a: {{module: m, {call}}}"
    )
}

#[test]
fn nested_modules_give_each_resource_a_path_and_just_its_own_dependencies() {
    let world = World::after(TEAMS);
    let resources = &world.state.resources;
    let billing = ["owner.pw", "owner.role", "reader.pw", "reader.role", "schema"];
    let expected = (billing.iter().map(|name| format!("teams[billing].{name}")))
        .chain(["owner.pw", "owner.role", "schema"].map(|name| format!("teams[search].{name}")));
    assert_eq!(Vec::from_iter(resources.keys().skip(1).cloned()), Vec::from_iter(expected));
    assert_eq!(resources["teams[search].schema"].depends_on, ["db", "teams[search].owner.role"]);
    assert_eq!(resources["teams[search].owner.role"].depends_on, ["teams[search].owner.pw"]);

    let id = |name: &str| &resources[&format!("teams[billing].owner.{name}")].external_id;
    let url = format!("<pg://{}:hush-{}@{}>", id("role"), id("pw"), resources["db"].external_id);
    let outputs = &world.state.outputs;
    assert_eq!((outputs["url"].revealed(), outputs["url"].has_sensitive()), (json!(url), true));
    assert_eq!(outputs["readers"].revealed(), json!(["billing_ro", null]));
}

#[test]
fn a_module_whose_condition_turns_false_loses_all_that_is_in_it() {
    let mut world = World::after(TEAMS);
    world.variables =
        fields(json!({"teams": {"billing": {"reads": false}, "search": {"reads": false}}}));
    let plan = world.converge(TEAMS);
    assert_eq!(
        changes(&plan),
        ["delete teams[billing].reader.role", "delete teams[billing].reader.pw"]
    );
    assert_eq!(plan.changes[0].reason, "the `when` of `teams[billing].reader` is false");
}

#[test]
fn depends_on_reaches_into_a_module_and_out_of_it() {
    let text = using("resources: {x: {kind: value}, y: {kind: value}}", "depends_on: [v]")
        + "\n  z: {kind: value, depends_on: [a]}";
    let resources = World::after(&text).state.resources;
    assert_eq!(resources["a.y"].depends_on, ["v"]);
    assert_eq!(resources["z"].depends_on, ["a.x", "a.y"]);
}

#[test]
fn a_sensitive_input_hides_what_is_known_now_and_what_is_known_only_after_apply() {
    let text = "
modules:
  m:
    variables: {token: {sensitive: true}}
    resources: {copy: {kind: value, spec: {input: ['${var.token.now}', 'id ${var.token.later}']}}}
resources:
  db: {kind: database, connection: c, spec: {name: shop}}
  a: {module: m, inputs: {token: {now: hush, later: '${db.id}'}}}
";
    let mut world = World::default();
    assert!(!format!("{:?}", world.converge(text)).contains("hush"));
    let output = world.attributes_of("a.copy").unwrap().get("output").unwrap();
    assert_eq!(output.revealed(), json!(["hush", "id x1"]));
    assert_eq!(output.redacted(), json!(["(sensitive)", "(sensitive)"]));
}

#[test]
fn a_secret_passes_into_a_module_and_cannot_come_back_as_an_output() {
    let module = "variables: {secret: {sensitive: true}}, outputs: {back: '${var.secret}'}, \
        resources: {r: {kind: role, connection: c, spec: {name: r, password: '${var.secret}'}}}";
    let text = using(module, "inputs: {secret: {secret: main}}");
    let mentions = Document::parse(&text).unwrap().secrets();
    assert_eq!(
        Vec::from_iter(mentions.iter().map(|m| &*m.pointer)),
        ["/resources/a/inputs/secret/secret"]
    );
    let mut world = World::default();
    world.set_secret("main", "hush");
    world.converge(&text);
    assert_eq!(world.state.resources["a.r"].spec.get("password").unwrap().revealed(), "hush");
    let leak = expand(&(text + "\noutputs: {o: '${a.back}'}"), json!({}));
    assert_one_fault(&leak.unwrap_err(), "/outputs/o an output cannot be a stored secret");
}

#[test]
fn a_sensitive_input_takes_neither_a_literal_nor_a_plain_variable() {
    let module = "variables: {pw: {sensitive: true}}, resources: {}";
    let literal = define(&using(module, "inputs: {pw: hush}")).unwrap_err();
    let text = using(module, "inputs: {pw: '${var.plain}'}") + "\nvariables: {plain: }";
    for faults in [literal, expand(&text, json!({"plain": "hush"})).unwrap_err()] {
        assert_one_fault(&faults, "/resources/a/inputs/pw the input `pw` is a secret field");
        assert!(!lines(&faults).contains("hush"));
    }
}

#[test]
fn a_plain_output_of_a_module_is_refused_in_a_secret_field() {
    let text = using("resources: {}, outputs: {o: typed}", "inputs: {}")
        + "\n  r: {kind: role, connection: c, spec: {name: r, password: '${a.o}'}}";
    assert_one_fault(&World::default().try_plan(&text).unwrap_err(), "is a secret field");
}

#[test]
fn each_misuse_of_a_module_is_named_where_it_stands() {
    let sized =
        "variables: {size: {type: integer}}, resources: {x: {kind: value}}, outputs: {id: 1}";
    let given = |rest: &str| using(sized, "inputs: {size: 1}") + rest;
    for (text, expected) in [
        (
            using(sized, "inputs: {size: 1, sise: 2}"),
            "/a/inputs/sise unknown input `sise`; did you mean `size`?",
        ),
        (using(sized, ""), "4:3 /resources/a/inputs/size the input `size` has no default"),
        (
            using(sized, "inputs: {size: big}"),
            "the input `size` has the wrong type: expected a whole number",
        ),
        (using(sized, "inputs: {size: 1}, protect: true"), "/a/protect unknown field `protect`"),
        (given("\noutputs: {o: '${a.idd}'}"), "unknown `a` output `idd`; did you mean `id`?"),
        (given("\noutputs: {o: '${a.x.output}'}"), "`x` is inside the module"),
        (given("\n  b: {module: mm}"), "5:15 /resources/b/module unknown module `mm`"),
        (given("\n  b: {module: /etc/m.yaml}"), "is not a relative path"),
        (given("\n  b: {module: ./m.txt}"), "ends in .yaml, .yml or .json"),
        (given("\n  b: {module: ./m.yaml}"), "the file `m.yaml` did not come with this definition"),
        (
            using("resources: {again: {module: m}}", ""),
            "/modules/m/resources/again/module the module `m` uses itself",
        ),
        (
            using("resources: {x: {kind: value, spec: {input: '${v.output}'}}}", ""),
            "unknown resource `v`",
        ),
        (
            "modules: {idle: {resources: {x: {kind: nope}}}}\nresources: {}".into(),
            "/modules/idle/resources/x/kind",
        ),
    ] {
        assert_one_fault(&define(&text).unwrap_err(), expected);
    }
}

#[test]
fn what_is_needed_before_any_resource_is_read_cannot_come_in_through_an_input() {
    for field in ["for_each: '${var.in}'", "when: '${var.in}'"] {
        for input in ["'${v.output}'", "{secret: main}"] {
            let module = format!("variables: {{in: }}, resources: {{x: {{kind: value, {field}}}}}");
            let faults = expand(&using(&module, &format!("inputs: {{in: {input}}}")), json!({}));
            assert_one_fault(&faults.unwrap_err(), "comes from a resource or a secret (in `a.x`)");
        }
    }
}

#[test]
fn modules_that_multiply_or_nest_without_end_meet_a_limit() {
    let tower = |levels: usize, block: &str| {
        let level = |n: usize| {
            let block = block.replace("NEXT", &format!("m{}", n + 1));
            format!("  m{n}: {{variables: {{in: {{default: x}}}}, resources: {{a: {block}}}}}\n")
        };
        let levels_text: String = (0..levels).map(level).collect();
        format!(
            "resources: {{v: {{kind: value}}, a: {{module: m0, inputs: {{in: '${{v.output}}'}}}}}}\n\
             modules:\n{levels_text}  m{levels}: {{variables: {{in: {{default: x}}}}, resources: {{}}}}"
        )
    };
    let refusal = |text: String| lines(&expand(&text, json!({})).unwrap_err());
    assert!(expand(&tower(15, "{module: NEXT}"), json!({})).is_ok());
    assert!(refusal(tower(16, "{module: NEXT}")).contains("more than 16 levels"));
    assert!(refusal(tower(2000, "{module: NEXT}")).contains("more than 16 levels"));
    let wide = "{module: NEXT, for_each: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}";
    assert!(refusal(tower(12, wide)).contains("more than 50000 instances of modules"));
    let doubling = format!(
        "{{module: NEXT, inputs: {{in: '{}'}}}}",
        ("${var.in}".to_owned() + &"-".repeat(500)).repeat(12)
    );
    assert!(refusal(tower(12, &doubling)).contains("once references are filled in"));
}

fn bundled(files: Json) -> Result<Definition, Vec<keelson_model::Fault>> {
    let sent = json!({"source": "resources: {a: {module: ./lib/outer.yaml}}", "files": files});
    Definition::new(&Document::from_sent(&sent)?, &catalog())
}

#[test]
fn a_files_paths_start_from_its_own_folder_and_its_faults_point_into_it() {
    let outer = "resources: {b: {module: ../inner.yml}}";
    let named = Document::parse(outer).unwrap().module_files("lib/outer.yaml");
    assert_eq!(Vec::from_iter(named.iter().map(|mention| &*mention.name)), ["inner.yml"]);
    let with_inner = |inner: &str| bundled(json!({"./lib/outer.yaml": outer, "inner.yml": inner}));
    let expansion = with_inner("resources: {c: {kind: value}}").unwrap().expand(&fields(json!({})));
    assert_eq!(Vec::from_iter(expansion.unwrap().logical_names()), ["a.b.c"]);
    for (inner, expected) in [
        ("\nresources: {c: {kind: valu}}", "2:23 /files/inner.yml/resources/c/kind unknown kind"),
        ("resources: {c: {module: lib/outer.yaml}}", "uses itself"),
        ("name: x\nresources: {}", "1:1 /files/inner.yml/name unknown field `name`"),
        ("", "/files/inner.yml the file is empty"),
        ("resources: [", "/files/inner.yml"),
    ] {
        assert_one_fault(&with_inner(inner).unwrap_err(), expected);
    }
}

#[test]
fn a_rename_moves_a_resource_into_a_module_or_a_whole_module_at_once() {
    let mut world =
        World::after("resources: {v: {kind: value}, x: {kind: value, spec: {input: 1}}}");
    world.apply(&plan::rename(&world.state, "x", "a.x"));
    let inside = using("resources: {x: {kind: value, spec: {input: 1}}}", "");
    assert_eq!(world.plan(&inside).changes, []);
    for bad in ["a.", "a..x", "a[k.x", "var.x", "a[].x"] {
        assert_eq!(blockers(&plan::rename(&world.state, "v", bad)), ["invalid_name"], "{bad}");
    }

    let mut world = World::after(TEAMS);
    world.apply(&plan::rename(&world.state, "teams[search]", "teams[find]"));
    let moved = &world.state.resources["teams[find].schema"];
    assert_eq!(moved.depends_on, ["db", "teams[find].owner.role"]);
    assert_eq!(plan::detach(&world.state, &["teams[billing].reader".into()]).changes.len(), 2);
}
