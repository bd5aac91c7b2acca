//! Makes the concepts of the next size: negations, then restrictions, then joins.

use std::collections::BTreeMap;

use querent_ontology::{ClassId, GaveUp, Graph, Node};

use super::junction::Junction;
use super::level::{Entry, Level, Term};
use crate::bits;
use crate::language::Language;

/// Takes the concepts of one level. Either method ends the enumeration by giving up.
pub trait Builder {
    /// What `and` and `or` add to the size of their operands. The other operators add one.
    const JOIN_SIZE: usize;

    /// Keeps a concept, unless it has one with the same instances that is as small.
    fn add(&mut self, term: Term, instances: &[u64]) -> Result<(), GaveUp>;

    /// Adds the restrictions on `filler`, along each role.
    fn add_restrictions(&mut self, filler: Entry) -> Result<(), GaveUp>;
}

/// What the next level is made of.
pub struct Operands<'a> {
    pub language: Language,
    /// The set of all the nodes.
    pub all: &'a [u64],
    /// The finished levels, by size from 0.
    pub levels: &'a [&'a Level],
    /// How many fillers there are of the last finished size. They may be evaluated on other nodes.
    pub fillers: usize,
}

/// How far a level has got, so that a later turn can go on from there.
#[derive(Default)]
pub struct Cursor {
    batches: usize,
}

/// All that one operator makes of one first operand.
enum Batch {
    Negation(Entry),
    Restrictions(Entry),
    Joins { left: Entry, right_size: usize },
}

impl Operands<'_> {
    /// Gives `builder` each concept of the next size that is no leaf, from `cursor` on.
    pub fn combine<B: Builder>(&self, builder: &mut B, cursor: &mut Cursor) -> Result<(), GaveUp> {
        let mut joined = self.all.to_vec();
        for batch in self.batches(B::JOIN_SIZE).skip(cursor.batches) {
            match batch {
                Batch::Negation(inner) => {
                    builder.add(Term::Not(inner), &bits::minus(self.all, self.set(inner)))?;
                }
                Batch::Restrictions(filler) => builder.add_restrictions(filler)?,
                Batch::Joins { left, right_size } => {
                    self.join(left, right_size, builder, &mut joined)?;
                }
            }
            cursor.batches += 1;
        }
        Ok(())
    }

    fn batches(&self, join_size: usize) -> impl Iterator<Item = Batch> {
        let size = self.levels.len();
        let entries = |size, count| (0..count).map(move |position| Entry::new(size, position));

        let negated = if self.language.has_negation() { self.levels[size - 1].len() } else { 0 };
        let negations = entries(size - 1, negated).map(Batch::Negation);

        // Filler by filler. Role by role, a cut would leave the last roles out altogether.
        let restrictions = entries(size - 1, self.fillers).map(Batch::Restrictions);

        // A join is symmetric, so the left operand is never the larger.
        let both = size - join_size;
        let joins = (1..=both / 2).flat_map(move |left_size| {
            let right_size = both - left_size;
            let has_partners = !self.levels[right_size].is_empty();
            let lefts = if has_partners { self.levels[left_size].len() } else { 0 };
            entries(left_size, lefts).map(move |left| Batch::Joins { left, right_size })
        });

        negations.chain(restrictions).chain(joins)
    }

    fn join(
        &self,
        left: Entry,
        right_size: usize,
        builder: &mut impl Builder,
        joined: &mut [u64],
    ) -> Result<(), GaveUp> {
        let left_set = self.set(left);
        let rights = self.levels[right_size];
        let first = if left.size() == right_size { left.position() + 1 } else { 0 };
        for position in first..rights.len() {
            let right = Entry::new(right_size, position);
            for &junction in Junction::all(self.language) {
                junction.apply_into(joined, left_set, rights.set(position));
                builder.add(Term::Join(junction, left, right), joined)?;
            }
        }
        Ok(())
    }

    fn set(&self, entry: Entry) -> &[u64] {
        self.levels[entry.size()].set(entry.position())
    }
}

/// The leaves that every language has: each class that occurs, with the positions in `nodes` that
/// have it.
pub fn class_members(graph: &Graph, nodes: &[Node]) -> BTreeMap<ClassId, Vec<usize>> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for (position, &node) in nodes.iter().enumerate() {
        for &class in graph.classes(node) {
            members.entry(class).or_default().push(position);
        }
    }
    members
}
