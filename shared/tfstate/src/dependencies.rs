//! Which objects depend on which.
//!
//! A state file lists, for each object, every block that it depends on at any remove. It does not
//! say which instances of those, and an entry that is out of date can close a cycle.

use std::collections::{BTreeSet, HashMap};

use crate::file::Object;

pub(crate) struct Dependencies<'a> {
    objects: &'a [Object],
    /// Each block's objects, but for the deposed ones.
    members: Vec<Vec<usize>>,
    /// The blocks that each object depends on.
    needs: Vec<BTreeSet<usize>>,
    /// The objects, each after those that it depends on.
    pub order: Vec<usize>,
}

impl<'a> Dependencies<'a> {
    /// `unlisted` gives the objects that one depends on although the file does not say so.
    pub fn new(
        objects: &'a [Object],
        unlisted: impl Fn(usize) -> Vec<usize>,
        notes: &mut Vec<String>,
    ) -> Self {
        let mut blocks = HashMap::new();
        let mut block = |object: &Object| {
            let next = blocks.len();
            *blocks.entry(object.address.block()).or_insert(next)
        };
        let block_of: Vec<usize> = objects.iter().map(&mut block).collect();
        let known = |object: &Object| -> BTreeSet<usize> {
            object
                .instance
                .dependencies
                .iter()
                .filter_map(|name| blocks.get(name))
                .copied()
                .collect()
        };
        let mut needs: Vec<_> = objects.iter().map(known).collect();
        let mut members = vec![Vec::new(); blocks.len()];
        let mut edges = vec![BTreeSet::new(); blocks.len()];
        for (index, object) in objects.iter().enumerate() {
            members[block_of[index]].extend(object.instance.deposed.is_none().then_some(index));
            needs[index].extend(unlisted(index).into_iter().map(|other| block_of[other]));
            edges[block_of[index]].extend(needs[index].iter().copied());
        }

        let rank = ranks(edges);
        for (index, needs) in needs.iter_mut().enumerate() {
            let listed = needs.len();
            needs.retain(|&needed| rank[needed] < rank[block_of[index]]);
            if needs.len() < listed {
                let label = objects[index].label();
                notes.push(format!("{label} lost a dependency that would close a cycle."));
            }
        }
        let mut order = Vec::from_iter(0..objects.len());
        order.sort_by_key(|&index| rank[block_of[index]]);
        Self { objects, members, needs, order }
    }

    /// The objects that `index` may have taken values from.
    pub fn upstream(&self, index: usize) -> Vec<usize> {
        self.needs[index].iter().flat_map(|&block| self.near(index, block)).collect()
    }

    /// What `index` must name in `depends_on`, given the objects that its spec refers to.
    pub fn unspoken(&self, index: usize, linked: &BTreeSet<usize>) -> Vec<usize> {
        let key = |index: usize| self.objects[index].address.own.key.as_ref();
        let mut direct = Vec::new();
        for &block in &self.needs[index] {
            let near = self.near(index, block);
            // `b[k]` that refers to `a[k]` is taken to need no other instance of `a`.
            let is_twin = |other: &usize| key(index).is_some() && key(*other) == key(index);
            match near.iter().find(|other| is_twin(other) && linked.contains(other)) {
                Some(&twin) => direct.push((block, vec![twin])),
                None => direct.push((block, near)),
            }
        }
        let all = direct.iter().flat_map(|(_, objects)| objects);
        let implied: BTreeSet<_> = all.flat_map(|&other| &self.needs[other]).collect();
        let kept = direct.iter().filter(|(block, _)| !implied.contains(block));
        kept.flat_map(|(_, objects)| objects).filter(|it| !linked.contains(it)).copied().collect()
    }

    fn near(&self, index: usize, block: usize) -> Vec<usize> {
        let own = &self.objects[index].address;
        let members = self.members[block].iter().copied();
        members.filter(|&other| own.is_beside(&self.objects[other].address)).collect()
    }
}

/// Each node's place in an order where its edges point back, but for those that close a cycle.
fn ranks(mut edges: Vec<BTreeSet<usize>>) -> Vec<usize> {
    let (mut rank, mut next) = (vec![0; edges.len()], 0);
    let mut seen = vec![false; edges.len()];
    for root in 0..edges.len() {
        let mut path = Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then_some(root));
        while let Some(&node) = path.last() {
            match edges[node].pop_first() {
                Some(other) if !std::mem::replace(&mut seen[other], true) => path.push(other),
                Some(_) => {}
                None => {
                    (rank[node], next) = (next, next + 1);
                    path.pop();
                }
            }
        }
    }
    rank
}
