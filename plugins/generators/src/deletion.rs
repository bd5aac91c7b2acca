//! The generators for concepts. They choose what to leave out of a positive instance.

use querent_plugin::*;

/// Leaves out one atom at a time, as the published algorithms do.
pub struct OneByOne;

/// Leaves out as many atoms as make "yes" and "no" equally likely.
pub struct Halves;

impl Plugin for OneByOne {
    const ABOUT: &str = "For concepts: deletes one atom at a time";
    type Options = NoOptions;

    fn start(_: NoOptions, _: Setup) -> Result<Self, Mistake> {
        Ok(Self)
    }
}

impl Generator for OneByOne {
    fn delete(&mut self, _: &[OpenAtom]) -> Result<Vec<u32>, Halt> {
        Ok(vec![0])
    }
}

impl Plugin for Halves {
    const ABOUT: &str = "For concepts: deletes as many atoms as make both answers equally likely";
    type Options = NoOptions;

    fn start(_: NoOptions, _: Setup) -> Result<Self, Mistake> {
        Ok(Self)
    }
}

impl Generator for Halves {
    fn delete(&mut self, open: &[OpenAtom]) -> Result<Vec<u32>, Halt> {
        let has_suspects = open.iter().any(|atom| atom.is_suspect);
        let among = || (0..).zip(open).filter(|(_, atom)| atom.is_suspect == has_suspects);
        // For each prefix, the chance that none of it is needed.
        let mut spare = Vec::new();
        let mut chance = 1.0;
        for (_, atom) in among() {
            chance *= 1.0 - f64::from(atom.probability);
            spare.push(chance);
        }

        // Among suspects, the case that none is needed is ruled out.
        let ruled_out = if has_suspects { chance } else { 0.0 };
        let even_odds = (1.0 + ruled_out) / 2.0;
        let distance = |length: &usize| (spare[length - 1] - even_odds).abs();
        let lengths = 1..=spare.len() - usize::from(has_suspects);
        let length = lengths.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1);
        Ok(among().take(length).map(|(position, _)| position).collect())
    }
}
