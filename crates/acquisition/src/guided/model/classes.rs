//! Sorts the scopes into classes that the model cannot tell apart, so each is computed once.

use std::hash::Hash;

use itertools::Itertools;
use querent_vocabulary::{BitSet, ScopeId};
use rustc_hash::FxHashMap;

use super::traits::{self, Trait};
use crate::Problem;

/// Something that is true of a scope, and has weights in the model.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Always,
    /// The variables are from these arrays, and have these traits: none, one or two.
    Shape {
        arrays: Vec<usize>,
        traits: Vec<Trait>,
    },
    /// Two variables have this many neighbours in common, where 2 is two or more.
    Shared(u8),
    /// This many neighbours of one variable are known to be free of the other.
    Unshared(u8),
}

/// Gives each distinct value the next number.
#[derive(Debug)]
pub struct Numbered<T> {
    pub values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

/// The scopes of one kind, arrays and traits.
#[derive(Debug)]
pub struct Family {
    pub kind: usize,
    pub features: Vec<u32>,
    pub scopes: Vec<ScopeId>,
    /// How far apart two variables are on each axis where that is a trait.
    pub distances: Vec<usize>,
    /// Whether these are pairs that share no index. Only they count as neighbours, since pairs that
    /// share one are explained by that.
    is_irregular: bool,
}

/// A family, and what is known around its scopes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub family: u32,
    neighbours: Option<(u8, u8)>,
}

#[derive(Debug)]
pub struct Classes {
    pub features: Numbered<Feature>,
    /// By feature of a family: the number of scopes that have it.
    pub sizes: Vec<usize>,
    families: Vec<Family>,
    pub classes: Numbered<Class>,
    class_of: Vec<u32>,
    /// The irregular pairs that are not yet known to be constrained or free.
    undecided: Vec<ScopeId>,
    /// By variable, over the irregular pairs.
    constrained: Vec<BitSet>,
    free: Vec<BitSet>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn new() -> Self {
        Self { values: Vec::new(), numbers: FxHashMap::default() }
    }

    pub fn get(&self, value: &T) -> Option<u32> {
        self.numbers.get(value).copied()
    }

    pub fn number(&mut self, value: &T) -> u32 {
        self.get(value).unwrap_or_else(|| {
            self.numbers.insert(value.clone(), self.values.len() as u32);
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

impl Feature {
    /// The prior variance of its weights.
    pub fn variance(&self) -> f64 {
        match self {
            Self::Always => 2.0,
            Self::Shape { traits, .. } => match **traits {
                [] => 0.2,
                [single] => single.variance(),
                [Trait::Block { .. }, Trait::Block { .. }] => 6.0,
                [Trait::Same { .. }, Trait::Same { .. }] => 4.0,
                [Trait::Same { .. }, Trait::Apart { by: 1, .. } | Trait::Next { .. }]
                | [Trait::Apart { by: 1, .. } | Trait::Next { .. }, Trait::Same { .. }] => 1.0,
                [Trait::Distinct { .. }, _] | [_, Trait::Distinct { .. }] => 0.02,
                _ => 0.2,
            },
            Self::Shared(_) | Self::Unshared(_) => 0.3,
        }
    }
}

impl Classes {
    pub fn new(Problem { vocabulary, bias, .. }: &Problem) -> Self {
        let (mut features, mut families, mut classes) =
            (Numbered::new(), Vec::new(), Numbered::new());
        let (mut keys, mut key) = (Numbered::new(), (0, Vec::new(), Vec::new()));
        let (mut class_of, mut undecided) = (Vec::new(), Vec::new());
        // Arrays that are scalars have no structure, and are too many to have a weight each.
        let array = |variable| {
            if vocabulary.indices(variable).is_empty() {
                usize::MAX
            } else {
                vocabulary.array_of(variable)
            }
        };
        for id in bias.scope_ids() {
            let scope = bias.scope(id);
            key.0 = bias.kind_index(id);
            key.1.splice(.., scope.iter().copied().map(array));
            traits::collect(vocabulary, scope, &mut key.2);
            let family = keys.number(&key);
            if family as usize == families.len() {
                families.push(Family::new(key.0, &key.1, &key.2, &mut features));
            }
            let Family { scopes, is_irregular, .. } = &mut families[family as usize];
            scopes.push(id);
            undecided.extend(is_irregular.then_some(id));
            class_of.push(
                classes.number(&Class { family, neighbours: is_irregular.then_some((0, 0)) }),
            );
        }
        let mut sizes = vec![0; features.values.len()];
        for Family { features, scopes, .. } in &families {
            features.iter().for_each(|&feature| sizes[feature as usize] += scopes.len());
        }
        let rows = vec![BitSet::new(); vocabulary.len()];
        Self {
            features,
            sizes,
            families,
            classes,
            class_of,
            undecided,
            constrained: rows.clone(),
            free: rows,
        }
    }

    #[inline]
    pub fn of(&self, scope: ScopeId) -> u32 {
        self.class_of[scope.index()]
    }

    pub fn family(&self, class: u32) -> &Family {
        &self.families[self.classes.values[class as usize].family as usize]
    }

    pub fn scopes_with(&self, feature: u32) -> impl Iterator<Item = ScopeId> {
        let families =
            self.families.iter().filter(move |family| family.features.contains(&feature));
        families.flat_map(|family| family.scopes.iter().copied())
    }

    pub fn features_of(&mut self, class: u32) -> Vec<u32> {
        let around = self.classes.values[class as usize].neighbours.into_iter();
        let around = around
            .flat_map(|(shared, unshared)| [Feature::Shared(shared), Feature::Unshared(unshared)]);
        let around = around.map(|feature| self.features.number(&feature)).collect_vec();
        [&self.family(class).features[..], &around].concat()
    }

    /// Counts the neighbours anew. `decided` says whether a scope is constrained, once that is clear.
    ///
    /// A decided scope keeps the class that it had, so the model is fitted to what was known when
    /// each prediction was made.
    pub fn update(
        &mut self,
        Problem { bias, .. }: &Problem,
        mut decided: impl FnMut(u32, ScopeId) -> Option<bool>,
    ) {
        let ends = |scope: ScopeId| (bias.scope(scope)[0].index(), bias.scope(scope)[1].index());
        self.undecided.retain(|&scope| {
            let Some(is_constrained) = decided(self.class_of[scope.index()], scope) else {
                return true;
            };
            let (rows, (x, y)) =
                (if is_constrained { &mut self.constrained } else { &mut self.free }, ends(scope));
            rows[x].grow_and_insert(y);
            rows[y].grow_and_insert(x);
            false
        });
        for &scope in &self.undecided {
            let ((x, y), class) = (ends(scope), &mut self.class_of[scope.index()]);
            let count = |x: usize, rows: &[BitSet], y: usize| {
                self.constrained[x].intersection_count(&rows[y])
            };
            let (shared, unshared) =
                (count(x, &self.constrained, y), count(x, &self.free, y) + count(y, &self.free, x));
            let old = self.classes.values[*class as usize];
            let new =
                Class { neighbours: Some((shared.min(2) as u8, unshared.min(2) as u8)), ..old };
            if new != old {
                *class = self.classes.number(&new);
            }
        }
    }
}

impl Family {
    fn new(
        kind: usize,
        arrays: &[usize],
        traits: &[Trait],
        features: &mut Numbered<Feature>,
    ) -> Self {
        let on_two_axes = |[x, y]: &[Trait; 2]| x.axis().zip(y.axis()).is_some_and(|(x, y)| x != y);
        let pairs = traits.iter().copied().array_combinations().filter(on_two_axes).map(Vec::from);
        let sets =
            [Vec::new()].into_iter().chain(traits.iter().map(|&single| vec![single])).chain(pairs);
        let shapes = sets.map(|traits| Feature::Shape { arrays: arrays.to_vec(), traits });
        let distance = |it: &Trait| if let Trait::Apart { by, .. } = it { Some(*by) } else { None };
        Self {
            kind,
            features: [Feature::Always]
                .into_iter()
                .chain(shapes)
                .map(|feature| features.number(&feature))
                .collect(),
            scopes: Vec::new(),
            distances: traits.iter().filter_map(distance).collect(),
            is_irregular: arrays.len() == 2
                && !traits.iter().any(|it| matches!(it, Trait::Same { .. })),
        }
    }
}
