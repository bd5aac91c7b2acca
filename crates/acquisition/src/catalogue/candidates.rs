//! The catalogue itself: its candidates, their groups and families, and how to look them up.

use std::sync::Arc;

use querent_vocabulary::{Quantity, Scope, VarId, Vocabulary};
use rustc_hash::FxHashMap;

use super::measure::{Form, Measure};

/// An index into [`Catalogue::candidates`].
pub type CandidateId = usize;
/// An index into [`Catalogue::groups`].
pub type GroupId = usize;
/// An index into [`Catalogue::families`].
pub type FamilyId = usize;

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

impl Group {
    /// Whether one rule could say it. If not, it only tells how common such rules are.
    pub fn is_rule(&self) -> bool {
        self.prior > 0.0
    }
}

impl Candidate {
    /// Whether it is either kept or broken, with no degrees.
    pub fn is_plain(&self) -> bool {
        self.ceiling - self.floor == 1
    }
}

impl Catalogue {
    /// With no candidates.
    pub fn empty(vocabulary: &Vocabulary) -> Self {
        Self {
            candidates: Vec::new(),
            groups: Vec::new(),
            families: Vec::new(),
            is_abridged: false,
            by_variable: vec![Vec::new(); vocabulary.len()],
            by_quantity: FxHashMap::default(),
            by_relation: FxHashMap::default(),
        }
    }

    pub fn has_quantity(&self, quantity: &Quantity) -> bool {
        self.by_quantity.contains_key(quantity)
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

    /// A group of fewer than two is left out.
    pub fn add_group(&mut self, members: Vec<CandidateId>, prior: f32, overlap: f32) {
        if members.len() < 2 {
            return;
        }
        for &member in &members {
            self.candidates[member].groups.push(self.groups.len());
        }
        self.groups.push(Group { members, prior, overlap });
    }

    /// Adds a group that is no rule, but in which each limit that is found makes others likelier.
    pub fn add_peers(&mut self, members: Vec<CandidateId>) {
        self.add_group(members, 0.0, 1.0);
    }

    /// Its quantities have been added.
    pub fn add_family(&mut self, quantities: Vec<Arc<Quantity>>) {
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
