//! Walks over a graph given as each node's list of the nodes that it waits for.
//!
//! Nothing here recurses, since a chain may be as long as a blueprint.

use std::collections::{HashMap, VecDeque};

/// Every node, each after those that it waits for as far as cycles allow, and otherwise in order.
pub(crate) fn sorted(waits_for: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::with_capacity(waits_for.len());
    let mut seen = vec![false; waits_for.len()];
    let mut path = Vec::new();
    for root in 0..waits_for.len() {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, waits_for[root].iter()));
        }
        while let Some((node, rest)) = path.last_mut() {
            if let Some(&next) = rest.find(|next| !seen[**next]) {
                seen[next] = true;
                path.push((next, waits_for[next].iter()));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}

/// A label for each node, shared by exactly those nodes that lie on cycles through each other.
/// An edge is on a cycle if its ends have one label. This is Kosaraju's algorithm.
pub(crate) fn components(waits_for: &[Vec<usize>]) -> Vec<usize> {
    const NONE: usize = usize::MAX;
    let mut awaited_by = vec![Vec::new(); waits_for.len()];
    for (node, targets) in waits_for.iter().enumerate() {
        for &target in targets {
            awaited_by[target].push(node);
        }
    }
    let mut labels = vec![NONE; waits_for.len()];
    let mut pending = Vec::new();
    for root in sorted(waits_for).into_iter().rev() {
        pending.push(root);
        while let Some(node) = pending.pop() {
            if labels[node] == NONE {
                labels[node] = root;
                pending.extend(&awaited_by[node]);
            }
        }
    }
    labels
}

/// One short cycle from each knot of cycles, as its nodes in order.
pub(crate) fn cycles(waits_for: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let labels = components(waits_for);
    let mut reported = vec![false; waits_for.len()];
    let mut cycles = Vec::new();
    for (node, targets) in waits_for.iter().enumerate() {
        let on_cycle = targets.iter().any(|target| labels[*target] == labels[node]);
        if on_cycle && !std::mem::replace(&mut reported[labels[node]], true) {
            cycles.push(cycle_through(node, waits_for, &labels));
        }
    }
    cycles
}

fn cycle_through(start: usize, waits_for: &[Vec<usize>], labels: &[usize]) -> Vec<usize> {
    let mut reached_from = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while let Some(node) = queue.pop_front().filter(|_| !reached_from.contains_key(&start)) {
        for &next in waits_for[node].iter().filter(|next| labels[**next] == labels[start]) {
            reached_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                node
            });
        }
    }
    let back = |node: &usize| reached_from.get(node).copied().filter(|from| *from != start);
    let mut cycle: Vec<_> = std::iter::successors(back(&start), back).collect();
    cycle.push(start);
    cycle.reverse();
    cycle
}
