//! The concepts of one size, each as a term over smaller ones, with its instances.

use std::collections::BTreeMap;

use querent_ontology::Concept;

use super::junction::Junction;
use super::quantifier::Quantifier;

#[derive(Default)]
pub struct Level {
    terms: Vec<Term>,
    /// The concepts that the [`Term::Leaf`]s are, by position.
    leaves: BTreeMap<usize, Concept>,
    /// The instances of all terms, one after the other, in `width` words each.
    sets: Vec<u64>,
    width: usize,
}

/// Where a concept is: its level, and its position there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    size: u32,
    position: u32,
}

/// The top operator of a concept, and its operands.
#[derive(Clone, Copy)]
pub enum Term {
    Leaf,
    Not(Entry),
    Join(Junction, Entry, Entry),
    /// The role is given by the number that the builder has for it.
    Restrict {
        quantifier: Quantifier,
        role: u32,
        filler: Entry,
    },
}

impl Entry {
    #[inline]
    pub fn new(size: usize, position: usize) -> Self {
        Self { size: size as u32, position: position as u32 }
    }

    #[inline]
    pub fn size(self) -> usize {
        self.size as usize
    }

    #[inline]
    pub fn position(self) -> usize {
        self.position as usize
    }
}

impl Level {
    /// For sets of `width` words.
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn push(&mut self, term: Term, instances: &[u64]) {
        self.terms.push(term);
        self.sets.extend(instances);
    }

    /// Says which concept the [`Term::Leaf`] is that was pushed last.
    pub fn name_leaf(&mut self, leaf: Concept) {
        self.leaves.insert(self.len() - 1, leaf);
    }

    /// The instances of the concept at `position`.
    #[inline]
    pub fn set(&self, position: usize) -> &[u64] {
        &self.sets[position * self.width..][..self.width]
    }

    /// The instances of each concept.
    pub fn sets(&self) -> impl Iterator<Item = &[u64]> {
        self.sets.chunks_exact(self.width.max(1))
    }

    /// The instances of `leaf`, if it is listed.
    pub fn set_of_leaf(&self, leaf: &Concept) -> Option<&[u64]> {
        let (&position, _) = self.leaves.iter().find(|(_, listed)| *listed == leaf)?;
        Some(self.set(position))
    }

    /// Spells out the concept at `position`. `operand` spells out a smaller one on the same nodes,
    /// and `restriction` one with a quantifier, the number of a role, and a filler.
    pub fn concept(
        &self,
        position: usize,
        operand: impl Fn(Entry) -> Concept,
        restriction: impl Fn(Quantifier, usize, Entry) -> Concept,
    ) -> Concept {
        match self.terms[position] {
            Term::Leaf => self.leaves[&position].clone(),
            Term::Not(inner) => !operand(inner),
            Term::Join(junction, left, right) => junction.concept([operand(left), operand(right)]),
            Term::Restrict { quantifier, role, filler } => {
                restriction(quantifier, role as usize, filler)
            }
        }
    }
}
