//! Promises checked on blueprints made from a seed.

use std::collections::BTreeSet;

use serde_json::json;

use super::world::{SHOP, World, changes, fields};
use crate::{
    Plan, logical_name,
    step::{Step, Work},
};

/// SplitMix64, so that a seed means the same on every platform and version.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// A valid blueprint over a few logical names and identities, so that two of them overlap a lot.
fn blueprint(dice: &mut Dice) -> String {
    let mut text = String::from("variables: {token: {sensitive: true}}\nresources:\n");
    let mut plain = vec!["one".to_owned(), "two".to_owned()];
    let mut hidden = vec!["{secret: main}".to_owned(), "'${var.token}'".to_owned()];
    let mut names: Vec<String> = Vec::new();
    for _ in 0..9 {
        let number = dice.below(8);
        let name = format!("r{number}");
        if names.contains(&name) {
            continue;
        }
        let (open, secret) = (dice.pick(&plain), dice.pick(&hidden));
        let either = dice.pick(&[&open, &secret]);
        let (own, coin) = (number + dice.below(2), dice.below(2));
        let body = match (number + dice.below(8) / 7) % 5 {
            0 => {
                hidden.push(format!("'${{{name}.value}}'"));
                format!("kind: password, spec: {{length: {coin}}}")
            }
            1 => {
                plain.push(format!("'${{{name}.output.open}}'"));
                format!(
                    "kind: value, spec: {{input: {{open: {open}, any: [{either}]}}, replace_on: {coin}}}"
                )
            }
            2 => {
                plain.extend(["name", "id"].map(|attribute| format!("'${{{name}.{attribute}}}'")));
                format!(
                    "kind: role, connection: c, spec: {{name: n{own}, password: {secret}, groups: [z, {either}]}}"
                )
            }
            3 => format!("kind: schema, connection: c, spec: {{database: {open}, name: n{own}}}"),
            _ => {
                let ignored = dice.pick(&["", "body.b"]);
                format!(
                    "kind: item, connection: c, ignore_changes: [{ignored}], spec: {{path: p{coin}, body: {{a: {either}, b: {open}}}}}"
                )
            }
        };
        let depends_on =
            if coin == 0 || names.is_empty() { String::new() } else { dice.pick(&names) };
        // Nothing refers to a schema or an item, so these can be left out.
        let is_leaf = body.contains("kind: schema") || body.contains("kind: item");
        let (when, first) = (!is_leaf || dice.below(5) > 0, dice.below(3) == 0);
        text += &format!(
            "  {name}: {{{body}, depends_on: [{depends_on}], when: {when}, create_before_destroy: {first}}}\n"
        );
        names.push(name);
    }
    let last = hidden.last().filter(|last| last.contains("${")).unwrap();
    text + &format!("outputs: {{a: {}, b: {last}}}", dice.pick(&plain))
}

/// Calls `check` with many a world, and a blueprint that it has not converged on.
fn for_many_worlds(mut check: impl FnMut(&World, &str, &Plan)) {
    let mut applied = 0;
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let mut world = World::default();
        for round in 0..5 {
            world.set_secret("main", &format!("hush-{}", dice.below(2)));
            world.variables = fields(json!({"token": format!("hush-{}", round / 2)}));
            let victim = format!("r{}", dice.below(8));
            match world.state.resources.get(&victim) {
                Some(mapped) if !world.outside.contains_key(&mapped.external_id) => {}
                Some(mapped) if mapped.kind == "role" => {
                    world.change_by_hand(&victim, "login", json!(true))
                }
                Some(_) => world.delete_by_hand(&victim),
                None => {}
            }
            let text = blueprint(&mut dice);
            let mut plan = world.plan(&text);
            check(&world, &text, &plan);
            if plan.blockers.is_empty() {
                // Some applies stop part of the way.
                plan.steps.truncate(dice.below(3 * plan.steps.len() + 1));
                world.apply(&plan);
                applied += 1;
            }
        }
    }
    assert!(applied > 400, "only {applied} plans were free of blockers");
}

#[test]
fn after_an_apply_the_next_plan_is_empty() {
    for_many_worlds(|world, text, plan| {
        if plan.blockers.is_empty() {
            world.clone().converge(text);
        }
    });
}

#[test]
fn steps_form_no_cycle_and_wait_for_what_they_depend_on() {
    for_many_worlds(|_, text, plan| {
        let mut awaited: Vec<BTreeSet<usize>> = Vec::new();
        for (index, step) in plan.steps.iter().enumerate() {
            assert!(step.after.iter().all(|earlier| *earlier < index), "{text}");
            let indirect = step.after.iter().flat_map(|earlier| &awaited[*earlier]);
            awaited.push(indirect.chain(&step.after).copied().collect());
        }
        for (index, step) in plan.steps.iter().enumerate() {
            let Some(desired) = step.desired() else { continue };
            for (other, earlier) in plan.steps.iter().enumerate() {
                let own_half = other != index && earlier.logical_name == step.logical_name;
                if is_retirement(earlier) {
                    assert!(!own_half || awaited[other].contains(&index), "{text}");
                } else if own_half || desired.depends_on.contains(&earlier.logical_name) {
                    assert!(awaited[index].contains(&other), "{text}");
                }
            }
        }
        let halves = plan.steps.iter().filter(|step| {
            matches!(step.work, Work::Delete { .. }) && step.action.as_str() == "replace"
        });
        assert_eq!(plan.steps.len(), plan.changes.len() + halves.count());
    });
}

fn is_retirement(step: &Step) -> bool {
    step.retired_as.is_some() && step.desired().is_none()
}

#[test]
fn wherever_an_apply_stops_all_that_exists_is_in_state_and_the_next_apply_clears_up() {
    let mut left_retired = 0;
    for_many_worlds(|world, text, plan| {
        if !plan.blockers.is_empty() {
            return;
        }
        let mut world = world.clone();
        world.state.resources.extend(plan.refreshes.iter().cloned());
        for step in &plan.steps {
            world.run(step);
            let mapped: BTreeSet<_> =
                world.state.resources.values().map(|m| &m.external_id).collect();
            assert!(world.outside.keys().all(|id| mapped.contains(id)), "{text}");
            if step.retired_as.is_some() && !is_retirement(step) {
                let mut heir = world.clone();
                heir.converge(text);
                assert_eq!(heir.outside.len(), heir.state.resources.len(), "{text}");
                assert!(
                    heir.state
                        .resources
                        .keys()
                        .all(|name| logical_name::before_retirement(name).is_none())
                );
                left_retired += 1;
            }
        }
    });
    assert!(left_retired > 30, "only {left_retired} replaces created first");
}

#[test]
fn a_forced_replacement_makes_a_new_resource_and_leaves_nothing_to_do() {
    let mut replaced = 0;
    for_many_worlds(|world, text, plan| {
        if !plan.blockers.is_empty() {
            return;
        }
        let mut world = world.clone();
        world.converge(text);
        let Some((name, old)) = world.state.resources.clone().pop_first() else { return };
        let forced = world.plan_replacing(text, &[&name]).unwrap();
        assert!(changes(&forced).contains(&format!("replace {name}")), "{text}");
        if forced.blockers.is_empty() {
            world.apply(&forced);
            assert_ne!(world.state.resources[&name].resource_id, old.resource_id);
            assert_eq!(world.plan(text).changes, [], "{text}");
            replaced += 1;
        }
    });
    assert!(replaced > 300, "only {replaced} were replaced");
}

/// `text`, with each reference to a resource sent through two nested modules and back.
fn through_modules(text: &str) -> String {
    let (mut rewritten, mut calls, mut rest) = (String::new(), String::new(), text);
    while let Some((before, after)) = rest.split_once("${r") {
        let (target, after) = after.split_once('}').unwrap();
        let call = format!("via{}", rewritten.len());
        rewritten += &format!("{before}${{{call}.out.v[0]}}");
        calls +=
            &format!("  {call}: {{module: outer, inputs: {{in: {{v: ['${{r{target}}}']}}}}}}\n");
        rest = after;
    }
    let modules = "modules:
  inner: {variables: {in: }, resources: {}, outputs: {out: '${var.in}'}}
  outer:
    variables: {in: {type: map}}
    resources: {inner: {module: inner, inputs: {in: '${var.in.v}'}}}
    outputs: {out: {v: '${inner.out}'}}
";
    (rewritten + rest).replace("\noutputs:", &format!("\n{calls}{modules}outputs:"))
}

#[test]
fn a_reference_means_the_same_after_passing_through_modules() {
    for_many_worlds(|world, text, plan| {
        let routed = through_modules(text);
        let other = world.try_plan(&routed).unwrap_or_else(|faults| panic!("{routed}\n{faults:?}"));
        let by_name = |plan: &Plan| {
            let mut changes = plan.changes.clone();
            changes.sort_by(|a, b| a.logical_name.cmp(&b.logical_name));
            (changes, plan.output_changes.clone())
        };
        assert_eq!(by_name(&other), by_name(plan), "{routed}");
        if other.blockers.is_empty() {
            let mut world = world.clone();
            world.apply(&other);
            let again = world.plan(text);
            assert_eq!((again.changes, again.refreshes), (vec![], vec![]), "{routed}");
        }
    });
}

#[test]
fn no_sensitive_text_shows_in_a_plan_or_in_state() {
    for_many_worlds(|world, _, plan| {
        let shown = format!("{plan:?} {:?}", world.state);
        assert!(!shown.contains("hush"), "{shown}");
    });
}

#[test]
fn a_mangled_file_is_planned_or_refused_with_a_position() {
    let scraps = [
        "${", "}", "{", "[", "]", ": ", "\n", "\t", "  ", "- ", "&a ", "*a", "<<", "'", "\"", "é",
        "\\", "#", "---\n", "? ", "|", "!", ".", "$", ",", "\r", "each", "~",
    ];
    let mut refused = 0;
    for seed in 0..4000 {
        let mut dice = Dice(seed);
        let mut text = match seed % 4 {
            0 => SHOP.to_owned(),
            1 => super::modules::TEAMS.to_owned(),
            2 => through_modules(&blueprint(&mut dice)),
            _ => blueprint(&mut dice),
        };
        for _ in 0..=dice.below(3) {
            let start = text.floor_char_boundary(dice.below(text.len()));
            let end = text.floor_char_boundary(start + dice.below(4));
            text.replace_range(start..end, dice.pick(&scraps));
        }
        let mut world = World::default();
        world.set_secret("main", "hush");
        for fault in world.try_plan(&text).err().unwrap_or_default() {
            assert!(
                fault.line.is_some() || fault.pointer.starts_with("/variables"),
                "{fault}: {text}"
            );
            refused += 1;
        }
    }
    assert!(refused > 2000);
}
