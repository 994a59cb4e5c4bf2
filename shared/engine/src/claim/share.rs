//! Shares a claim's room: evenly among accounts, and each account's part evenly among its lanes.

use keelson_model::id::AccountId;

use super::Lane;

/// How many to take from each lane. Those that come first get the odd ones, so shuffle `lanes`.
/// `grant` says how many, up to the number asked, a lane's limits allow.
pub(super) fn among(
    lanes: &[Lane],
    mut room: usize,
    allowance: impl Fn(AccountId) -> usize,
    mut grant: impl FnMut(&Lane, usize) -> usize,
) -> Vec<(&Lane, usize)> {
    let mut accounts: Vec<Vec<&Lane>> = Vec::new();
    let mut places = std::collections::HashMap::new();
    for lane in lanes {
        let place = *places.entry(lane.account_id).or_insert(accounts.len());
        accounts.resize_with(accounts.len().max(place + 1), Vec::new);
        accounts[place].push(lane);
    }
    let mut wanted = Vec::new();
    for (done, own) in accounts.iter().enumerate() {
        let mut part = room.div_ceil(accounts.len() - done).min(allowance(own[0].account_id));
        for (done, lane) in own.iter().enumerate() {
            let granted = grant(lane, part.div_ceil(own.len() - done));
            (part, room) = (part - granted, room - granted);
            wanted.extend((granted > 0).then_some((*lane, granted)));
        }
    }
    wanted
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    fn shares(lanes: &[(u128, &str)], room: usize, allowance: usize) -> Vec<usize> {
        let lane = |(account, name): &(u128, &str)| Lane {
            name: (*name).into(),
            account_id: Uuid::from_u128(*account).into(),
            gate: Uuid::nil(),
            limited: false,
        };
        let lanes: Vec<_> = lanes.iter().map(lane).collect();
        let grant = |lane: &Lane, most: usize| if lane.name == "two" { most.min(2) } else { most };
        among(&lanes, room, |_| allowance, grant).into_iter().map(|(_, count)| count).collect()
    }

    #[test]
    fn more_queues_do_not_get_an_account_a_larger_share() {
        assert_eq!(shares(&[(1, "a"), (1, "b"), (1, "c"), (2, "a")], 12, 99), [2, 2, 2, 6]);
    }

    #[test]
    fn what_a_limit_leaves_goes_to_the_next_and_the_room_is_never_passed() {
        assert_eq!(shares(&[(1, "two"), (2, "a")], 10, 99), [2, 8]);
        assert_eq!(shares(&[(1, "a"), (2, "a"), (3, "a")], 2, 99), [1, 1]);
        assert_eq!(shares(&[(1, "a"), (1, "b")], 10, 3), [2, 1]);
    }
}
