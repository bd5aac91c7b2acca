//! The EL concepts that can stand under an existential restriction: the
//! [enumeration](crate::enumeration) on the inner nodes, with sizes as a [`Measure`] has them.
//!
//! A finite model has only so many sets of instances. So its catalogue has an end, and on data of
//! few kinds that comes soon.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp};
use rustc_hash::FxBuildHasher;

use super::layer::Layer;
use crate::bits::{self, Bits};
use crate::enumeration::{Builder, Cursor, Entry, Level, Operands, Quantifier, Term};
use crate::language::Language;
use crate::size::{Measure, Size};

/// The most memory that the fillers take.
const MAX_BYTES: usize = 128 << 20;
/// What is allowed for a filler beside its instances: its term, its listing and its features.
const BYTES_PER_FILLER: usize = 160;

pub struct Catalogue {
    inner: Layer,
    /// The set of all inner nodes.
    all: Bits,
    /// By total size.
    finished: Vec<Level>,
    cursor: Cursor,
    index: Index,
}

/// A concept in the catalogue.
#[derive(Clone, Copy)]
pub struct Filler {
    pub entry: Entry,
    pub size: Size,
}

/// The part of the catalogue that changes while a level is made.
struct Index {
    measure: Measure,
    unfinished: Level,
    /// In the order in which they were found.
    fillers: Vec<Filler>,
    /// Where each level starts in `fillers`.
    starts: Vec<usize>,
    /// For each set of instances, the smallest filler that has it.
    smallest: HashTable<Filler>,
}

struct Growth<'a> {
    inner: &'a Layer,
    finished: &'a [Level],
    index: &'a mut Index,
    effort: &'a mut Effort,
}

impl Catalogue {
    /// With ⊤ and the classes.
    pub fn new(inner: Layer, measure: Measure) -> Self {
        let all = bits::full(inner.len);
        let index = Index {
            measure,
            unfinished: Level::new(all.len()),
            fillers: Vec::new(),
            starts: vec![0],
            smallest: HashTable::new(),
        };
        let mut catalogue =
            Self { inner, all, finished: Vec::new(), cursor: Cursor::default(), index };

        catalogue.index.add_leaf(&[], Concept::Top, &catalogue.all);
        catalogue.finish_level();
        for (&class, members) in &catalogue.inner.classes {
            let instances = bits::from_positions(catalogue.inner.len, members.iter().copied());
            catalogue.index.add_leaf(&catalogue.finished, Concept::Class(class), &instances);
        }
        catalogue
    }

    /// Adds the concepts of the next size, and says whether there may be more.
    pub fn grow(&mut self, effort: &mut Effort) -> Result<bool, GaveUp> {
        let size = self.finished.len();
        effort.spend(size)?;
        let levels = self.finished.iter().collect_vec();
        let fillers = levels[size - 1].len();
        let operands =
            Operands { language: Language::EL, all: &self.all, levels: &levels, fillers };
        let mut growth =
            Growth { inner: &self.inner, finished: &self.finished, index: &mut self.index, effort };
        operands.combine(&mut growth, &mut self.cursor)?;
        self.finish_level();

        // Nothing can be made that is larger than a join of the largest, or a restriction on it.
        let largest = self.fillers().last().map_or(0, |filler| filler.size.total());
        Ok(size < (2 * largest).max(largest + 1))
    }

    /// All so far. Later ones are added at the end.
    pub fn fillers(&self) -> &[Filler] {
        &self.index.fillers
    }

    /// Among the inner nodes.
    pub fn instances(&self, entry: Entry) -> &[u64] {
        self.level(entry).set(entry.position())
    }

    pub fn concept(&self, entry: Entry) -> Concept {
        let operand = |operand| self.concept(operand);
        let restriction = |quantifier: Quantifier, role: usize, filler| {
            quantifier.concept(self.inner.roles[role].role, self.concept(filler))
        };
        self.level(entry).concept(entry.position(), operand, restriction)
    }

    fn level(&self, entry: Entry) -> &Level {
        self.finished.get(entry.size()).unwrap_or(&self.index.unfinished)
    }

    fn finish_level(&mut self) {
        let next = Level::new(self.all.len());
        self.finished.push(std::mem::replace(&mut self.index.unfinished, next));
        self.index.starts.push(self.index.fillers.len());
        self.cursor = Cursor::default();
    }
}

impl Builder for Growth<'_> {
    const JOIN_SIZE: usize = 0;

    fn add(&mut self, term: Term, instances: &[u64]) -> Result<(), GaveUp> {
        if self.index.fillers.len() * (BYTES_PER_FILLER + self.inner.len / 8) > MAX_BYTES {
            return Err(GaveUp);
        }
        let size = match term {
            Term::Join(_, left, right) => {
                self.effort.spend(3 + self.inner.len / 512)?;
                self.index.size(left) + self.index.size(right)
            }
            Term::Restrict { filler, .. } => self.index.size(filler) + Size::EXISTENTIAL,
            Term::Leaf | Term::Not(_) => unreachable!("EL has no other operators"),
        };
        self.index.add(self.finished, term, size, instances);
        Ok(())
    }

    fn add_restrictions(&mut self, filler: Entry) -> Result<(), GaveUp> {
        let in_filler = self.finished[filler.size()].set(filler.position());
        for (role, edges) in (0..).zip(&self.inner.roles) {
            self.effort.spend(edges.cost())?;
            let instances = bits::from_positions(self.inner.len, edges.sources(in_filler));
            self.add(Term::Restrict { quantifier: Quantifier::SOME, role, filler }, &instances)?;
        }
        Ok(())
    }
}

impl Index {
    fn size(&self, entry: Entry) -> Size {
        self.fillers[self.starts[entry.size()] + entry.position()].size
    }

    fn add_leaf(&mut self, finished: &[Level], leaf: Concept, instances: &[u64]) {
        if self.add(finished, Term::Leaf, Size::of(&leaf), instances) {
            self.unfinished.name_leaf(leaf);
        }
    }

    /// Says whether it was kept. Levels go by total size, so under the other measure a later
    /// concept may be smaller than the first one with its instances.
    fn add(&mut self, finished: &[Level], term: Term, size: Size, instances: &[u64]) -> bool {
        let Self { measure, unfinished, fillers, smallest, .. } = self;
        let set_of = |filler: &Filler| {
            let level = finished.get(filler.entry.size()).unwrap_or(unfinished);
            level.set(filler.entry.position())
        };
        let new = Filler { entry: Entry::new(finished.len(), unfinished.len()), size };
        let hash = FxBuildHasher.hash_one(instances);
        match smallest.find_mut(hash, |known| set_of(known) == instances) {
            Some(known) if measure.rank(known.size) <= measure.rank(size) => return false,
            Some(known) => *known = new,
            None => {
                smallest.insert_unique(hash, new, |known| FxBuildHasher.hash_one(set_of(known)));
            }
        }
        unfinished.push(term, instances);
        fillers.push(new);
        true
    }
}
