//! The rules that are looked for when no language limits them.
//!
//! Every candidate is a [`Measure`] with an unknown limit, so a forbidden pair of values and "at most
//! so many nights" are learned alike. Candidates come in [`Group`]s that would be one rule, such as
//! the same count for each person. A prior is a first guess at how common such a rule is. It orders
//! the questions, and no conclusion rests on it alone.

mod growth;
mod measure;
mod places;
mod quantities;
mod regions;
mod relations;

use std::sync::Arc;

pub use growth::Growth;
pub use measure::{Form, Measure, comparison};
use querent_vocabulary::{Quantity, Scope, VarId, Vocabulary};
use rustc_hash::FxHashMap;

/// An index into [`Catalogue::candidates`].
pub type CandidateId = usize;
/// An index into [`Catalogue::groups`].
pub type GroupId = usize;
/// An index into [`Catalogue::families`].
pub type FamilyId = usize;

/// Numbers past this size are left to forms that do no arithmetic, so that nothing overflows.
const LARGEST_NUMBER: u64 = 1 << 31;

#[derive(Debug)]
pub struct Catalogue {
    pub candidates: Vec<Candidate>,
    pub groups: Vec<Group>,
    pub families: Vec<Family>,
    /// Whether some kinds of rule were left out for the problem's size.
    pub is_abridged: bool,
    /// By variable: the candidates that it is the first variable of, and those with a quantity.
    by_variable: Vec<Vec<CandidateId>>,
    by_quantity: FxHashMap<Arc<Quantity>, [CandidateId; 2]>,
    by_relation: FxHashMap<(Form, Scope), CandidateId>,
}

/// The claim that a measure has a limit.
#[derive(Debug)]
pub struct Candidate {
    pub measure: Measure,
    /// The lowest limit that could be met.
    pub floor: i64,
    /// The highest reading there can be.
    pub ceiling: i64,
    /// The chance that it has a limit of its own, which its groups do not share.
    pub prior: f32,
    pub groups: Vec<GroupId>,
    pub family: Option<FamilyId>,
}

/// Candidates that may well have one limit.
#[derive(Debug)]
pub struct Group {
    pub members: Vec<CandidateId>,
    /// The chance that they do. It is 0 for a group that only tells how common such rules are.
    pub prior: f32,
    /// How many members cover the same variables, as sliding windows do. They tell no more than one.
    pub overlap: f32,
}

/// Quantities that one question can ask the limits of.
#[derive(Debug)]
pub struct Family {
    pub quantities: Vec<Arc<Quantity>>,
}

/// How large a catalogue may be.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The candidates with a quantity.
    pub quantities: usize,
    /// The candidates in each set of relations, such as the pairs of values in one array.
    pub relations: usize,
}

impl Candidate {
    /// Whether it is either kept or broken, with no degrees.
    pub fn is_plain(&self) -> bool {
        self.ceiling - self.floor == 1
    }
}

impl Catalogue {
    /// What the axes, the headings, the values and the data suggest.
    pub fn new(vocabulary: &Vocabulary, extent: Extent) -> Self {
        let mut catalogue = Self {
            candidates: Vec::new(),
            groups: Vec::new(),
            families: Vec::new(),
            is_abridged: false,
            by_variable: vec![Vec::new(); vocabulary.len()],
            by_quantity: FxHashMap::default(),
            by_relation: FxHashMap::default(),
        };
        relations::add(&mut catalogue, vocabulary, extent.relations);
        quantities::add(&mut catalogue, vocabulary, extent.quantities);
        catalogue
    }

    /// The candidates that an assignment of `variables` can have a reading for, each once.
    pub fn touched_by(&self, variables: impl ExactSizeIterator<Item = VarId>) -> Vec<CandidateId> {
        if variables.len() == self.by_variable.len() {
            return (0..self.candidates.len()).collect();
        }
        let mut touched: Vec<_> =
            variables.flat_map(|variable| &self.by_variable[variable.index()]).copied().collect();
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    /// The candidates for the least and the most of `quantity`. They are added if they are new.
    pub fn add_quantity(
        &mut self,
        vocabulary: &Vocabulary,
        quantity: &Arc<Quantity>,
        prior: f32,
    ) -> [CandidateId; 2] {
        if let Some(&known) = self.by_quantity.get(quantity) {
            return known;
        }
        let sides = [Measure::Least(quantity.clone()), Measure::Most(quantity.clone())];
        let sides = sides.map(|measure| self.add(vocabulary, measure, prior));
        self.by_quantity.insert(quantity.clone(), sides);
        sides
    }

    /// The candidates for the least and the most of one of a family's quantities.
    pub fn sides(&self, quantity: &Quantity) -> [CandidateId; 2] {
        self.by_quantity[quantity]
    }

    pub fn relation(&self, form: Form, scope: Scope) -> Option<CandidateId> {
        self.by_relation.get(&(form, scope)).copied()
    }

    /// The candidate for `form` on `scope`. It is added if it is new.
    pub fn add_relation(
        &mut self,
        vocabulary: &Vocabulary,
        form: Form,
        scope: Scope,
        prior: f32,
    ) -> CandidateId {
        if let Some(&known) = self.by_relation.get(&(form, scope)) {
            self.candidates[known].prior = self.candidates[known].prior.max(prior);
            return known;
        }
        let id = self.add(vocabulary, Measure::Relation(form, scope), prior);
        self.by_relation.insert((form, scope), id);
        id
    }

    pub fn add(&mut self, vocabulary: &Vocabulary, measure: Measure, prior: f32) -> CandidateId {
        let id = self.candidates.len();
        // A relation has a reading only if all its variables are assigned.
        let indexed = if measure.quantity().is_some() { usize::MAX } else { 1 };
        for variable in measure.variables().iter().take(indexed) {
            self.by_variable[variable.index()].push(id);
        }
        let (floor, ceiling) = measure.range(vocabulary);
        self.candidates.push(Candidate {
            measure,
            floor,
            ceiling,
            prior,
            groups: Vec::new(),
            family: None,
        });
        id
    }

    fn add_group(&mut self, members: Vec<CandidateId>, prior: f32, overlap: f32) {
        if members.len() > 1 {
            members
                .iter()
                .for_each(|&member| self.candidates[member].groups.push(self.groups.len()));
            self.groups.push(Group { members, prior, overlap });
        }
    }

    /// Its quantities have been added.
    fn add_family(&mut self, quantities: Vec<Arc<Quantity>>) {
        for question in quantities.chunks(querent_oracle::Quantities::MOST) {
            for quantity in question {
                for side in self.sides(quantity) {
                    self.candidates[side].family.get_or_insert(self.families.len());
                }
            }
            self.families.push(Family { quantities: question.to_vec() });
        }
    }
}

/// Whether `variable` takes numbers that can be added and subtracted.
fn is_numeric(vocabulary: &Vocabulary, variable: VarId) -> bool {
    let domain = vocabulary.domain(variable);
    let ends = [domain.values()[0], domain.values()[domain.size() - 1]];
    !domain.is_labelled() && ends.iter().all(|end| end.unsigned_abs() <= LARGEST_NUMBER)
}
