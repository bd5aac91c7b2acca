//! The values that each variable has left, with a trail to undo removals.

pub struct Domains {
    words: Vec<u64>,
    /// Where each slot's words start, and one more entry for the end.
    starts: Vec<usize>,
    sizes: Vec<usize>,
    trail: Vec<Removal>,
}

/// The bits that were taken from one word of a slot.
struct Removal {
    slot: usize,
    word: usize,
    taken: u64,
}

/// Packs flags into words.
pub fn mask(flags: impl ExactSizeIterator<Item = bool>) -> Vec<u64> {
    let mut words = vec![0; flags.len().div_ceil(64)];
    for (position, flag) in flags.enumerate() {
        words[position / 64] |= u64::from(flag) << (position % 64);
    }
    words
}

impl Domains {
    pub fn new(sizes: impl Iterator<Item = usize>) -> Self {
        let sizes: Vec<usize> = sizes.collect();
        let mut words = Vec::new();
        let mut starts = vec![0];
        for &size in &sizes {
            words.extend(
                (0..size).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(size)),
            );
            starts.push(words.len());
        }
        Self { words, starts, sizes, trail: Vec::new() }
    }

    pub fn size(&self, slot: usize) -> usize {
        self.sizes[slot]
    }

    pub fn positions(&self, slot: usize) -> impl Iterator<Item = usize> {
        let words = self.words[self.starts[slot]..self.starts[slot + 1]].iter().enumerate();
        words.flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| at * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// Keeps the values in `mask`, and says whether any are left.
    #[inline]
    pub fn keep(&mut self, slot: usize, mask: &[u64]) -> bool {
        for (at, word) in mask.iter().enumerate() {
            self.take(slot, at, !word);
        }
        self.sizes[slot] > 0
    }

    /// Removes one value, and says whether any are left.
    pub fn remove(&mut self, slot: usize, position: usize) -> bool {
        self.take(slot, position / 64, 1 << (position % 64));
        self.sizes[slot] > 0
    }

    /// A point to [restore](Self::restore).
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn restore(&mut self, mark: usize) {
        for Removal { slot, word, taken } in self.trail.drain(mark..) {
            self.words[word] |= taken;
            self.sizes[slot] += taken.count_ones() as usize;
        }
    }

    #[inline]
    fn take(&mut self, slot: usize, at: usize, bits: u64) {
        let word = self.starts[slot] + at;
        let taken = self.words[word] & bits;
        if taken != 0 {
            self.words[word] ^= taken;
            self.sizes[slot] -= taken.count_ones() as usize;
            self.trail.push(Removal { slot, word, taken });
        }
    }
}
