//! Promises checked on blueprints made from a seed.

use std::collections::BTreeSet;

use serde_json::json;

use super::world::{SHOP, World, fields};
use crate::{Plan, step::Work};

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
        text += &format!("  {name}: {{{body}, depends_on: [{depends_on}]}}\n");
        names.push(name);
    }
    let last = hidden.last().filter(|last| last.contains("${")).unwrap();
    text + &format!("outputs: {{a: {}, b: {last}}}", dice.pick(&plain))
}

/// Calls `check` with many a world, and a blueprint that it has not converged on.
fn for_many_worlds(check: impl Fn(&World, &str, &Plan)) {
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
                if own_half || desired.depends_on.contains(&earlier.logical_name) {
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
        let mut text = if seed % 2 == 0 { SHOP.to_owned() } else { blueprint(&mut dice) };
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
