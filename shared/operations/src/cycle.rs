//! Finds a cycle among siblings' dependencies.

/// Some cycle, as positions that each depend on the next and the last on the first.
pub(crate) fn find(dependencies: &[&[usize]]) -> Option<Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        OnPath,
        Clear,
    }
    let mut marks = vec![Mark::New; dependencies.len()];
    for start in 0..dependencies.len() {
        // An explicit path, because a chain may be 50,000 long.
        let mut path = vec![(start, dependencies[start].iter())];
        while let Some((node, rest)) = path.last_mut() {
            marks[*node] = Mark::OnPath;
            match rest.find(|next| marks[**next] != Mark::Clear) {
                Some(&next) if marks[next] == Mark::OnPath => {
                    return Some(
                        path.iter().map(|(node, _)| *node).skip_while(|n| *n != next).collect(),
                    );
                }
                Some(&next) => path.push((next, dependencies[next].iter())),
                None => {
                    marks[*node] = Mark::Clear;
                    path.pop();
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_is_spelled_out_without_its_approach() {
        assert_eq!(find(&[&[1], &[2], &[3], &[1]]), Some(vec![1, 2, 3]));
        assert_eq!(find(&[&[0]]), Some(vec![0]));
    }

    #[test]
    fn a_diamond_and_a_long_chain_have_none() {
        assert_eq!(find(&[&[1, 2], &[3], &[3], &[]]), None);
        let links: Vec<Vec<usize>> = (1..50_000).map(|next| vec![next]).chain([vec![]]).collect();
        assert_eq!(find(&links.iter().map(Vec::as_slice).collect::<Vec<_>>()), None);
    }
}
