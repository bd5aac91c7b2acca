//! A least and a most are carried apart, so that a tighter one in some places hides neither.

use indexmap::IndexMap;
use querent_vocabulary::{Bound, Ground, Interval};
use rustc_hash::FxHashMap;

use super::item::{Doubt, Item, bounded};

/// With a bound for each limit.
pub fn apart<'a>(grounds: impl IntoIterator<Item = &'a Ground>) -> Vec<Item> {
    let mut all = Vec::new();
    for ground in grounds {
        let Ground::Bound(Bound { quantity, limits }) = ground else {
            all.push(ground.clone());
            continue;
        };
        let sides = [Interval { most: None, ..*limits }, Interval { least: None, ..*limits }];
        all.extend(
            sides
                .into_iter()
                .filter(|side| !side.is_open())
                .map(|side| bounded(quantity.clone(), side)),
        );
    }
    all.into_iter().map(|ground| Item { ground, doubt: None }).collect()
}

/// With the limits on a quantity in one bound again. If one of a newcomer's is in doubt, so is the other:
/// whoever works part time is below the usual least too.
pub fn joined(items: Vec<Item>) -> Vec<Item> {
    let mut own_doubts = FxHashMap::default();
    for item in items.iter().filter(|item| item.doubt == Some(Doubt::Newcomer)) {
        if let Ground::Bound(bound) = &item.ground {
            own_doubts.insert(bound.quantity.clone(), Doubt::Newcomer);
        }
    }

    let mut joined = Vec::new();
    let mut all_limits = IndexMap::<_, Interval>::new();
    for item in items {
        let Ground::Bound(Bound { quantity, limits }) = item.ground else {
            joined.push(item);
            continue;
        };
        let doubt = own_doubts.get(&quantity).copied().or(item.doubt);
        let both = all_limits.entry((quantity, doubt)).or_default();
        *both = both.and(limits);
    }
    let item = |((quantity, doubt), limits)| Item {
        ground: Ground::Bound(Bound { quantity, limits }),
        doubt,
    };
    joined.extend(all_limits.into_iter().map(item));
    joined
}
