//! The source of randomness, and random choices.

use querent_vocabulary::{Assignment, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// It gives the same numbers on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// Any values for `variables`.
pub fn random_assignment(
    vocabulary: &Vocabulary,
    variables: &[VarId],
    random: &mut Random,
) -> Assignment {
    let pair =
        |&variable: &VarId| Some((variable, *vocabulary.domain(variable).values().choose(random)?));
    variables.iter().filter_map(pair).collect()
}

/// All of `items`, from a random one on.
pub fn rotated<'a, T>(
    items: &'a [T],
    random: &mut Random,
) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let (early, late) = items.split_at(random.random_range(0..items.len().max(1)));
    late.iter().chain(early)
}
