//! Which pairs and triples of variables are looked at: all if there is room, and else the nearer ones.

use itertools::Itertools;
use querent_vocabulary::{Array, Layout, Scope, VarId, Vocabulary};

use super::places::SHORT_AXIS;

/// Rules on one variable, or between neighbours, are so common that they get this many times the room of the others.
pub const ROOM_FOR_NEIGHBOURS: usize = 20;

/// The variables with one domain.
pub struct Alike<'a> {
    pub vocabulary: &'a Vocabulary,
    pub variables: Vec<VarId>,
    pub arrays: Vec<(&'a Array, Layout)>,
}

/// Which pairs of an array are looked at, from the most to the fewest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nearness {
    /// In one line, or on days that follow each other.
    Lines,
    /// As `Lines`, but at most two apart on a long axis.
    Near,
    /// One step apart on one axis.
    Adjacent,
}

impl<'a> Alike<'a> {
    /// One for each domain.
    pub fn all(vocabulary: &'a Vocabulary) -> Vec<Self> {
        let by_domain =
            vocabulary.variables().into_group_map_by(|&variable| vocabulary.domain_id(variable));
        let alike = |(_, variables): (_, Vec<VarId>)| {
            let numbers = variables.iter().map(|&variable| vocabulary.array_of(variable)).dedup();
            let arrays = numbers
                .map(|number| (&vocabulary.arrays()[number], Layout::of(vocabulary, number)));
            Self { vocabulary, arrays: arrays.collect(), variables }
        };
        by_domain.into_iter().sorted().map(alike).collect()
    }

    pub fn singles(&self) -> Vec<Scope> {
        self.variables.iter().map(|&variable| Scope::from_iter([variable])).collect()
    }

    /// All pairs if they are no more than `most`, and otherwise the nearer ones. `None` if even those are too many.
    pub fn pairs(&self, most: usize) -> Option<Vec<Scope>> {
        let count = self.variables.len();
        if count * (count - 1) / 2 <= most {
            return Some(
                self.variables
                    .iter()
                    .copied()
                    .array_combinations::<2>()
                    .map(Scope::from_iter)
                    .collect(),
            );
        }
        self.near_pairs(Nearness::Lines, most)
            .or_else(|| self.near_pairs(Nearness::Near, most))
            .or_else(|| self.near_pairs(Nearness::Adjacent, most * ROOM_FOR_NEIGHBOURS))
    }

    /// Likewise all triples, or else those in a row.
    pub fn triples(&self, most: usize) -> Option<Vec<Scope>> {
        let all = self.variables.iter().copied().array_combinations::<3>().map(Scope::from_iter);
        let in_a_row = self.arrays.iter().flat_map(|(array, layout)| {
            let axes = (0..array.declaration.shape.len()).filter(|&axis| layout.is_ordered(axis));
            axes.cartesian_product(array.variables()).filter_map(|(axis, first)| {
                (0..3).map(|steps| self.moved(array, first, axis, steps)).collect::<Option<Scope>>()
            })
        });
        at_most(all, most).or_else(|| at_most(in_a_row, most))
    }

    fn near_pairs(&self, nearness: Nearness, most: usize) -> Option<Vec<Scope>> {
        let pairs = self.arrays.iter().flat_map(|(array, layout)| {
            array.variables().flat_map(move |first| self.pairs_from(array, layout, first, nearness))
        });
        at_most(pairs, most)
    }

    /// The pairs of `first` with later variables.
    fn pairs_from(
        &self,
        array: &Array,
        layout: &Layout,
        first: VarId,
        nearness: Nearness,
    ) -> Vec<Scope> {
        let shape = &array.declaration.shape;
        let mut partners = Vec::new();
        for (axis, &length) in shape.iter().enumerate() {
            let reach = match nearness {
                Nearness::Lines => length,
                Nearness::Near if length <= SHORT_AXIS => length,
                _ if !layout.is_ordered(axis) => 0,
                Nearness::Near => 2,
                Nearness::Adjacent => 1,
            };
            partners.extend((1..=reach).map_while(|steps| self.moved(array, first, axis, steps)));
        }

        // With a name in each slot, one person's next day may be in any slot.
        if let Some(days) = layout.days
            && layout.people.is_none()
            && nearness != Nearness::Adjacent
        {
            let next_day = self.vocabulary.indices(first)[days.axis] + 1;
            let positions = |axis: usize| {
                if axis == days.axis {
                    next_day..(next_day + 1).min(days.count)
                } else {
                    0..shape[axis]
                }
            };
            let slots = (0..shape.len()).map(positions).multi_cartesian_product();
            partners.extend(slots.map(|indices| array.element(&indices)));
        }
        partners
            .into_iter()
            .unique()
            .map(|other| Scope::from_iter([first, other]).sorted())
            .collect()
    }

    /// `None` if that is past the end.
    fn moved(&self, array: &Array, variable: VarId, axis: usize, steps: usize) -> Option<VarId> {
        let mut indices = self.vocabulary.indices(variable).to_vec();
        indices[axis] += steps;
        (indices[axis] < array.declaration.shape[axis]).then(|| array.element(&indices))
    }
}

/// All of `scopes`, unless they are more than `most`.
fn at_most(scopes: impl Iterator<Item = Scope>, most: usize) -> Option<Vec<Scope>> {
    let scopes = scopes.take(most + 1).collect_vec();
    if scopes.len() <= most { Some(scopes) } else { None }
}
