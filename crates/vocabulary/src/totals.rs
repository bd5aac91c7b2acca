//! Reads a list of counts or sums that has no limits.

use crate::stop::{Poller, to_the_end};
use crate::{Ground, Mistake, Network, Of, Quantity, Vocabulary, language};

impl Quantity {
    /// The counts or sums in a text such as `count(x[i, ..], 'N') for i in 0..8`.
    pub fn totals(vocabulary: &Vocabulary, text: &str) -> Result<Vec<Self>, Mistake> {
        let limited =
            to_the_end(|stop| language::quantities(vocabulary, text, &Poller::new(stop)))?;
        let no_total = || Mistake::new(0, "expected counts or sums, with nothing added to them");

        let mut network = Network::new(vocabulary);
        for ground in limited {
            network.add_ground(vocabulary, ground).map_err(|_| no_total())?;
        }
        let total = |ground: &Ground| match ground {
            Ground::Bound(bound)
                if matches!(bound.quantity.of, Of::Count | Of::Sum)
                    && bound.limits.most == Some(0) =>
            {
                Ok(Self::clone(&bound.quantity))
            }
            _ => Err(no_total()),
        };
        network.grounds().map(total).collect()
    }
}
