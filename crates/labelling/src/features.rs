//! The concepts that hypotheses are made of. Those with the same extension are one feature.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use querent_ontology::{Concept, Node, Role};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::spelling::{clumsiness, shape};
use crate::universe::Universe;

/// The extensions may take this many bytes. Past that, no feature is added.
const MAX_MEMORY: usize = 600 << 20;
/// What making and finding a feature costs, in steps for each word of its extension.
const STEPS_PER_WORD: usize = 6;
/// The same for spelling it.
const STEPS_TO_SPELL: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(pub u32);

/// How a feature is made from others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Leaf(Concept),
    Not(FeatureId),
    And(FeatureId, FeatureId),
    Or(FeatureId, FeatureId),
    AtLeast(u32, Role, FeatureId),
    AtMost(u32, Role, FeatureId),
    Only(Role, FeatureId),
}

pub struct Feature {
    /// Its best spelling so far.
    pub concept: Concept,
    /// That of the spelling.
    pub shape: u64,
    /// Among all nodes.
    pub extension: FixedBitSet,
    /// How many of the things it holds of.
    pub size: usize,
    /// How often it was drawn, other than as a part of another.
    pub draws: u32,
    /// The least weight that it has, as the neighbour of a likely feature.
    pub inherited: f64,
    /// Those that say the same of a related thing, if they were looked for.
    pub kin: Option<Vec<FeatureId>>,
}

pub struct Features<'a> {
    pub universe: &'a Universe,
    /// The steps so far.
    pub effort: usize,
    all: Vec<Feature>,
    by_form: FxHashMap<Form, FeatureId>,
    by_hash: FxHashMap<u64, Vec<FeatureId>>,
}

impl FeatureId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<'a> Features<'a> {
    pub fn new(universe: &'a Universe) -> Self {
        let (by_form, by_hash) = Default::default();
        Self { universe, effort: 0, all: Vec::new(), by_form, by_hash }
    }

    pub fn iter(&self) -> impl Iterator<Item = (FeatureId, &Feature)> {
        (0..).map(FeatureId).zip(&self.all)
    }

    pub fn holds(&self, feature: FeatureId, node: Node) -> bool {
        self[feature].extension[node]
    }

    /// The feature of this form, which is added if it is new. `None` if there is no room.
    pub fn of(&mut self, form: Form) -> Option<FeatureId> {
        self.effort += 20;
        if let Some(&known) = self.by_form.get(&form) {
            return Some(known);
        }
        if self.all.len() * self.universe.world.graph.len().div_ceil(8) > MAX_MEMORY {
            return None;
        }
        let extension = self.extension(&form);
        self.effort += STEPS_PER_WORD * extension.as_slice().len() + STEPS_TO_SPELL;
        let id = self.merge(self.spell(&form), extension);
        self.by_form.insert(form, id);
        Some(id)
    }

    /// The same for a whole concept.
    pub fn of_concept(&mut self, concept: &Concept) -> Option<FeatureId> {
        let parts: Option<Vec<_>> = concept.parts().iter().map(|it| self.of_concept(it)).collect();
        let parts = parts?;
        let mut joined = |join: fn(FeatureId, FeatureId) -> Form| {
            parts[1..].iter().try_fold(parts[0], |whole, &part| self.of(join(whole, part)))
        };
        match *concept {
            Concept::And(_) => joined(Form::And),
            Concept::Or(_) => joined(Form::Or),
            Concept::Not(_) => self.of(Form::Not(parts[0])),
            Concept::Some(role, _) => self.of(Form::AtLeast(1, role, parts[0])),
            Concept::Only(role, _) => self.of(Form::Only(role, parts[0])),
            Concept::AtLeast(count, role, _) => self.of(Form::AtLeast(count, role, parts[0])),
            Concept::AtMost(count, role, _) => self.of(Form::AtMost(count, role, parts[0])),
            _ => self.of(Form::Leaf(concept.clone())),
        }
    }

    fn merge(&mut self, concept: Concept, extension: FixedBitSet) -> FeatureId {
        let alike = self.by_hash.entry(FxBuildHasher.hash_one(extension.as_slice())).or_default();
        if let Some(&same) = alike.iter().find(|id| self.all[id.index()].extension == extension) {
            let known = &mut self.all[same.index()];
            if clumsiness(&concept) < clumsiness(&known.concept) {
                known.shape = shape(&concept);
                known.concept = concept;
            }
            return same;
        }

        let id = FeatureId(self.all.len() as u32);
        alike.push(id);
        self.all.push(Feature {
            shape: shape(&concept),
            concept,
            size: extension.intersection_count(&self.universe.things),
            extension,
            draws: 0,
            inherited: 0.0,
            kin: None,
        });
        id
    }

    fn extension(&mut self, form: &Form) -> FixedBitSet {
        let Self { universe, effort, all, .. } = self;
        let of = |id: FeatureId| &all[id.index()].extension;
        match *form {
            Form::Leaf(ref leaf) => universe.leaf(leaf, effort),
            Form::Not(part) => complement(of(part).clone()),
            Form::And(one, other) => of(one) & of(other),
            Form::Or(one, other) => of(one) | of(other),
            Form::AtLeast(count, role, filler) => {
                universe.at_least(count, role, of(filler), effort)
            }
            Form::AtMost(count, role, filler) => {
                complement(universe.at_least(count + 1, role, of(filler), effort))
            }
            Form::Only(role, filler) => {
                complement(universe.at_least(1, role, &complement(of(filler).clone()), effort))
            }
        }
    }

    fn spell(&self, form: &Form) -> Concept {
        let of = |id: FeatureId| self[id].concept.clone();
        match *form {
            Form::Leaf(ref leaf) => leaf.clone(),
            Form::Not(part) => !of(part),
            Form::And(one, other) => Concept::and([of(one), of(other)]),
            Form::Or(one, other) => Concept::or([of(one), of(other)]),
            Form::AtLeast(count, role, filler) => Concept::at_least(count, role, of(filler)),
            Form::AtMost(count, role, filler) => Concept::AtMost(count, role, of(filler).into()),
            Form::Only(role, filler) => Concept::only(role, of(filler)),
        }
    }
}

impl std::ops::Index<FeatureId> for Features<'_> {
    type Output = Feature;

    fn index(&self, id: FeatureId) -> &Feature {
        &self.all[id.index()]
    }
}

impl std::ops::IndexMut<FeatureId> for Features<'_> {
    fn index_mut(&mut self, id: FeatureId) -> &mut Feature {
        &mut self.all[id.index()]
    }
}

fn complement(mut set: FixedBitSet) -> FixedBitSet {
    set.toggle_range(..);
    set
}
