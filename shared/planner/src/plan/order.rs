//! Puts the steps in order.
//!
//! Every resource has two nodes in one graph: its *rise*, when it is as the definition wants, and
//! its *fall*, when its old self is out of the way. A node with nothing to do only passes order
//! along. In a replace that is one step, the rise stands for both.
//!
//! A third node, its *lull*, is when it and all that depended on it have risen. A resource that is
//! deleted after its successor's create waits for that.

use std::collections::HashMap;

use keelson_model::plan::Action;

use super::{decide::Decision, handovers::Handovers, succession::Succession};
use crate::{graph, limits::DEPENDENCIES, logical_name};

/// One half of a replace that takes two steps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Half {
    Delete,
    Create,
    /// The create of a replace that creates first.
    Succeed,
    /// The delete that follows it.
    Retire,
}

/// A step's place in the order.
pub(super) struct Slot {
    pub decision: usize,
    pub half: Option<Half>,
    /// The indices of earlier slots.
    pub after: Vec<usize>,
}

/// Why one node waits for another. In a cycle, the earlier variants give way first.
#[derive(Clone, Copy, PartialEq)]
enum Bond {
    /// A resource stops referring to one that goes.
    Release,
    /// A dependant goes before what it depended on.
    Teardown,
    /// An identity passes from one resource to another.
    Handover,
    /// A resource needs another, or its own other half. These alone form no cycle.
    Need,
}

struct Edge {
    waiter: usize,
    awaited: usize,
    bond: Bond,
}

/// The slots, and each handover that no order allows, as taker and holder.
pub(super) fn slots(
    decisions: &[Decision<'_>],
    handovers: &Handovers,
    succession: &Succession,
) -> (Vec<Slot>, Vec<(usize, usize)>) {
    if decisions.iter().all(|decision| decision.change.is_none()) {
        return Default::default();
    }
    let mut nodes =
        Nodes { decisions, succession, halved: replaced_on_replaced(decisions, succession) };
    let mut edges = nodes.edges(handovers);
    let mut labels = graph::components(&nodes.waits_for(&edges));
    // Halving a replace often unties a cycle, as when two resources swap names.
    let mut halved_more = false;
    for edge in edges.iter().filter(|edge| labels[edge.waiter] == labels[edge.awaited]) {
        if edge.waiter < nodes.lull(0) && nodes.is_whole_replace(edge.waiter / 2) {
            nodes.halved[edge.waiter / 2] = true;
            halved_more = true;
        }
    }
    if halved_more {
        edges = nodes.edges(handovers);
        labels = graph::components(&nodes.waits_for(&edges));
    }
    let mut knots = Vec::new();
    for softest in [Bond::Release, Bond::Teardown, Bond::Handover] {
        if softest == Bond::Handover {
            let tied =
                |edge: &&Edge| edge.bond == softest && labels[edge.waiter] == labels[edge.awaited];
            knots.extend(edges.iter().filter(tied).map(|edge| (edge.waiter / 2, edge.awaited / 2)));
        }
        let count = edges.len();
        edges.retain(|edge| edge.bond != softest || labels[edge.waiter] != labels[edge.awaited]);
        if edges.len() < count {
            labels = graph::components(&nodes.waits_for(&edges));
        }
    }
    (nodes.slots(&nodes.waits_for(&edges)), knots)
}

/// Whether a decision is a replace whose old self must be gone before its new one is made.
fn deletes_first(decisions: &[Decision<'_>], succession: &Succession, index: usize) -> bool {
    let decision = &decisions[index];
    decision.action() == Some(Action::Replace)
        && !decision.creates_first()
        && !succession.rests_on(index)
}

/// Which decisions delete first and depend, however indirectly, on another that does.
fn replaced_on_replaced(decisions: &[Decision<'_>], succession: &Succession) -> Vec<bool> {
    let replaced = |index: usize| deletes_first(decisions, succession, index);
    let mut above = vec![false; decisions.len()];
    for (index, decision) in decisions.iter().enumerate() {
        above[index] = decision.depends_on.iter().any(|below| above[*below] || replaced(*below));
    }
    (0..decisions.len()).map(|index| above[index] && replaced(index)).collect()
}

/// Decision `i` rises at node `2i` and falls at node `2i + 1`. The lulls follow all of those.
struct Nodes<'a> {
    decisions: &'a [Decision<'a>],
    succession: &'a Succession,
    halved: Vec<bool>,
}

impl Nodes<'_> {
    fn is_whole_replace(&self, index: usize) -> bool {
        deletes_first(self.decisions, self.succession, index) && !self.halved[index]
    }

    fn rise(&self, index: usize) -> usize {
        2 * index
    }

    fn fall(&self, index: usize) -> usize {
        if self.is_whole_replace(index) { self.rise(index) } else { 2 * index + 1 }
    }

    fn lull(&self, index: usize) -> usize {
        2 * self.decisions.len() + index
    }

    fn goes(&self, index: usize) -> bool {
        matches!(self.decisions[index].action(), Some(Action::Delete | Action::Replace))
    }

    /// The slot for `node`, if it has something to do.
    fn slot(&self, node: usize) -> Option<Slot> {
        let decision = node / 2;
        let rising = node == self.rise(decision);
        let half = match self.decisions.get(decision)?.action()? {
            _ if self.decisions[decision].creates_first() => {
                Some(if rising { Half::Succeed } else { Half::Retire })
            }
            _ if self.halved[decision] => Some(if rising { Half::Create } else { Half::Delete }),
            Action::Delete if rising => return None,
            Action::Delete => None,
            _ if rising => None,
            _ => return None,
        };
        Some(Slot { decision, half, after: Vec::new() })
    }

    fn edges(&self, handovers: &Handovers) -> Vec<Edge> {
        let by_name: HashMap<_, _> = (self.decisions.iter().enumerate())
            .map(|(index, decision)| (decision.logical_name, index))
            .collect();
        let mut retired = HashMap::<_, Vec<_>>::new();
        for (index, decision) in self.decisions.iter().enumerate() {
            if let Some(name) = logical_name::before_retirement(decision.logical_name) {
                retired.entry(name).or_default().push(index);
            }
        }
        let needs_lulls = !retired.is_empty() || self.decisions.iter().any(Decision::creates_first);
        let mut edges = Vec::new();
        let mut add = |waiter, awaited, bond| edges.push(Edge { waiter, awaited, bond });
        for (index, decision) in self.decisions.iter().enumerate() {
            if self.halved[index] {
                add(self.rise(index), self.fall(index), Bond::Need);
            }
            for &needed in decision.depends_on {
                add(self.rise(index), self.rise(needed), Bond::Need);
            }
            let former = decision.prior.iter().flat_map(|prior| &prior.depends_on);
            if decision.creates_first() {
                add(self.fall(index), self.rise(index), Bond::Need);
                add(self.fall(index), self.lull(index), Bond::Release);
            }
            if needs_lulls {
                add(self.lull(index), self.rise(index), Bond::Release);
                for name in former.clone() {
                    if let Some(&former) = by_name.get(name.as_str()) {
                        add(self.lull(former), self.lull(index), Bond::Release);
                    }
                    // What an earlier apply retired may still be what this one uses.
                    for &old in retired.get(name.as_str()).into_iter().flatten() {
                        add(self.fall(old), self.fall(index), Bond::Teardown);
                        add(self.fall(old), self.lull(index), Bond::Release);
                    }
                }
            }
            for &former in former.filter_map(|name| by_name.get(name.as_str())) {
                add(self.fall(former), self.fall(index), Bond::Teardown);
                let lets_go = decision.action() == Some(Action::Update)
                    && decision.depends_on.binary_search(&former).is_err();
                if lets_go && self.goes(former) {
                    add(self.fall(former), self.rise(index), Bond::Release);
                }
            }
        }
        for (taker, holder) in handovers.pairs() {
            let freed = if self.goes(holder) { self.fall(holder) } else { self.rise(holder) };
            add(self.rise(taker), freed, Bond::Handover);
        }
        edges
    }

    fn waits_for(&self, edges: &[Edge]) -> Vec<Vec<usize>> {
        let mut waits_for = vec![Vec::new(); self.lull(self.decisions.len())];
        for edge in edges {
            waits_for[edge.waiter].push(edge.awaited);
        }
        waits_for
    }

    /// The slots of a graph without cycles, each waiting for the nearest slots that it reaches.
    fn slots(&self, waits_for: &[Vec<usize>]) -> Vec<Slot> {
        let order = graph::sorted(waits_for);
        let mut waiters = vec![0usize; waits_for.len()];
        let mut matters = vec![false; waits_for.len()];
        for &node in order.iter().rev() {
            matters[node] = waiters[node] > 0 || self.slot(node).is_some();
            if matters[node] {
                waits_for[node].iter().for_each(|awaited| waiters[*awaited] += 1);
            }
        }
        let mut slots = Vec::new();
        let mut stands_for: Vec<Vec<usize>> = vec![Vec::new(); waits_for.len()];
        let mut spare_edges = DEPENDENCIES;
        for node in order.into_iter().filter(|node| matters[*node]) {
            let mut after: Vec<_> =
                waits_for[node].iter().flat_map(|awaited| &stands_for[*awaited]).copied().collect();
            after.sort_unstable();
            after.dedup();
            stands_for[node] = if let Some(slot) = self.slot(node) {
                slots.push(Slot { after, ..slot });
                vec![slots.len() - 1]
            } else if let Some(left) = spare_edges.checked_sub(after.len() * waiters[node]) {
                spare_edges = left;
                after
            } else {
                funnel(&mut slots, after)
            };
        }
        for slot in &mut slots {
            slot.after.sort_unstable();
            slot.after.dedup();
        }
        slots
    }
}

/// Makes the last of `awaited` wait for the rest, and stand for them all. Many steps on each side
/// of an unchanged resource then cost their sum in edges, not their product.
fn funnel(slots: &mut [Slot], mut awaited: Vec<usize>) -> Vec<usize> {
    let Some(last) = awaited.pop() else { return awaited };
    slots[last].after.append(&mut awaited);
    vec![last]
}
