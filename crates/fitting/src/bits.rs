//! Sets of positions as slices of words. Tables keep millions in one allocation, which no set type allows.

pub type Bits = Vec<u64>;

/// The positions below `length` that pass.
pub fn of(length: usize, mut passes: impl FnMut(usize) -> bool) -> Bits {
    let word = |start: usize| {
        (start..length.min(start + 64))
            .fold(0, |word, at| word | u64::from(passes(at)) << (at % 64))
    };
    (0..length).step_by(64).map(word).collect()
}

/// No position below `length`.
pub fn empty(length: usize) -> Bits {
    vec![0; length.div_ceil(64)]
}

/// Every position below `length`.
pub fn full(length: usize) -> Bits {
    of(length, |_| true)
}

/// These positions, which are below `length`.
pub fn from_positions(length: usize, positions: impl IntoIterator<Item = usize>) -> Bits {
    let mut bits = empty(length);
    for at in positions {
        insert(&mut bits, at);
    }
    bits
}

#[inline]
pub fn has(bits: &[u64], at: usize) -> bool {
    bits[at / 64] >> (at % 64) & 1 == 1
}

#[inline]
pub fn insert(bits: &mut [u64], at: usize) {
    bits[at / 64] |= 1 << (at % 64);
}

/// The positions in the set, ascending.
pub fn ones(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

pub fn and(one: &[u64], other: &[u64]) -> Bits {
    one.iter().zip(other).map(|(a, b)| a & b).collect()
}

pub fn or(one: &[u64], other: &[u64]) -> Bits {
    one.iter().zip(other).map(|(a, b)| a | b).collect()
}

pub fn minus(one: &[u64], other: &[u64]) -> Bits {
    one.iter().zip(other).map(|(a, b)| a & !b).collect()
}

#[inline]
pub fn count(bits: &[u64]) -> usize {
    bits.iter().map(|word| word.count_ones() as usize).sum()
}

/// The size of the intersection.
#[inline]
pub fn common(one: &[u64], other: &[u64]) -> usize {
    one.iter().zip(other).map(|(a, b)| (a & b).count_ones() as usize).sum()
}

#[inline]
pub fn is_subset(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).all(|(a, b)| a & !b == 0)
}

#[inline]
pub fn are_disjoint(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).all(|(a, b)| a & b == 0)
}
