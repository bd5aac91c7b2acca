//! Sorts the scopes into classes that the predictor cannot tell apart, so each is computed once.

use querent_vocabulary::{Bias, BitSet, ScopeId, VarId, Vocabulary};

use super::features::Feature;
use super::numbered::Numbered;
use super::traits::{self, Trait};
use crate::problem::Problem;

/// Neighbours are counted up to this, so that the classes stay few.
const MOST_NEIGHBOURS: usize = 2;
/// Stands for the array of every scalar. Those have no structure, and are too many to have a weight each.
const SCALARS: usize = usize::MAX;

#[derive(Debug)]
pub struct Classes {
    features: Numbered<Feature>,
    /// By feature of a family: the number of scopes that have it.
    sizes: Vec<usize>,
    families: Vec<Family>,
    classes: Numbered<Class>,
    /// By scope.
    class_of: Vec<u32>,
    /// The irregular pairs that are not yet known to be constrained or free.
    undecided: Vec<ScopeId>,
    /// By variable: those that it makes a constrained irregular pair with, and a free one.
    constrained: Vec<BitSet>,
    free: Vec<BitSet>,
}

/// The scopes of one kind, arrays and traits.
#[derive(Debug)]
pub struct Family {
    pub kind: usize,
    /// How far apart two variables are on each axis where that is a trait.
    pub distances: Vec<usize>,
    features: Vec<u32>,
    scopes: Vec<ScopeId>,
    /// Whether these are pairs that share no index. Only they count as neighbours, since pairs that
    /// share one are explained by that.
    is_irregular: bool,
}

/// What a pair of variables has turned out to be.
pub enum Link {
    Constrained,
    Free,
}

/// What the scopes of a family have in common.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Signature {
    kind: usize,
    arrays: Vec<usize>,
    traits: Vec<Trait>,
}

/// A family, and what is known around its scopes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Class {
    family: u32,
    neighbours: Option<Neighbours>,
}

/// The numbers of [`Feature::Shared`] and [`Feature::Unshared`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Neighbours {
    shared: u8,
    unshared: u8,
}

impl Classes {
    pub fn new(Problem { vocabulary, bias, .. }: &Problem) -> Self {
        let mut this = Self {
            features: Numbered::new(),
            sizes: Vec::new(),
            families: Vec::new(),
            classes: Numbered::new(),
            class_of: Vec::new(),
            undecided: Vec::new(),
            constrained: vec![BitSet::new(); vocabulary.len()],
            free: vec![BitSet::new(); vocabulary.len()],
        };
        let mut signatures = Numbered::new();
        let mut signature = Signature::default();
        for scope in bias.scope_ids() {
            signature.read(vocabulary, bias, scope);
            let family = signatures.number(&signature);
            if family as usize == this.families.len() {
                this.families.push(Family::new(&signature, &mut this.features));
            }
            this.enter(scope, family);
        }

        this.sizes = vec![0; this.features.values().len()];
        for family in &this.families {
            for &feature in &family.features {
                this.sizes[feature as usize] += family.scopes.len();
            }
        }
        this
    }

    /// The number of classes so far.
    pub fn len(&self) -> usize {
        self.classes.values().len()
    }

    #[inline]
    pub fn of(&self, scope: ScopeId) -> u32 {
        self.class_of[scope.index()]
    }

    pub fn family(&self, class: u32) -> &Family {
        &self.families[self.classes[class].family as usize]
    }

    /// By number.
    pub fn features(&self) -> &[Feature] {
        self.features.values()
    }

    pub fn feature(&self, number: u32) -> &Feature {
        &self.features[number]
    }

    pub fn number_of(&self, feature: &Feature) -> Option<u32> {
        self.features.get(feature)
    }

    /// The features that a scope has by its place, whatever is learned around it.
    pub fn features_of_scope(&self, scope: ScopeId) -> &[u32] {
        &self.family(self.of(scope)).features
    }

    /// How many scopes have such a feature.
    pub fn size_of(&self, feature: u32) -> usize {
        self.sizes[feature as usize]
    }

    pub fn scopes_with(&self, feature: u32) -> impl Iterator<Item = ScopeId> {
        let families =
            self.families.iter().filter(move |family| family.features.contains(&feature));
        families.flat_map(|family| family.scopes.iter().copied())
    }

    /// Those of its family, and those of its neighbours.
    pub fn features_of_class(&mut self, class: u32) -> Vec<u32> {
        let mut features = self.family(class).features.clone();
        if let Some(Neighbours { shared, unshared }) = self.classes[class].neighbours {
            features.push(self.features.number(&Feature::Shared(shared)));
            features.push(self.features.number(&Feature::Unshared(unshared)));
        }
        features
    }

    /// Counts the neighbours anew. `link` says what a scope of some class is, once that is clear.
    ///
    /// A decided scope keeps the class that it had, so the weights are fitted to what was known when
    /// each prediction was made.
    pub fn update(&mut self, bias: &Bias, link: impl Fn(u32, ScopeId) -> Option<Link>) {
        let ends = |scope: ScopeId| [0, 1].map(|place| bias.scope(scope)[place].index());
        self.undecided.retain(|&scope| {
            let rows = match link(self.class_of[scope.index()], scope) {
                Some(Link::Constrained) => &mut self.constrained,
                Some(Link::Free) => &mut self.free,
                None => return true,
            };
            let [one, other] = ends(scope);
            rows[one].grow_and_insert(other);
            rows[other].grow_and_insert(one);
            false
        });

        for &scope in &self.undecided {
            let old = self.classes[self.of(scope)];
            let new = Class { neighbours: Some(self.neighbours(ends(scope))), ..old };
            if new != old {
                self.class_of[scope.index()] = self.classes.number(&new);
            }
        }
    }

    fn neighbours(&self, [one, other]: [usize; 2]) -> Neighbours {
        let Self { constrained, free, .. } = self;
        let shared = constrained[one].intersection_count(&constrained[other]);
        let unshared = constrained[one].intersection_count(&free[other])
            + constrained[other].intersection_count(&free[one]);
        Neighbours {
            shared: shared.min(MOST_NEIGHBOURS) as u8,
            unshared: unshared.min(MOST_NEIGHBOURS) as u8,
        }
    }

    /// Scopes enter in the order of their ids.
    fn enter(&mut self, scope: ScopeId, family: u32) {
        let Family { scopes, is_irregular, .. } = &mut self.families[family as usize];
        scopes.push(scope);
        let mut neighbours = None;
        if *is_irregular {
            self.undecided.push(scope);
            neighbours = Some(Neighbours::default());
        }
        self.class_of.push(self.classes.number(&Class { family, neighbours }));
    }
}

impl Signature {
    /// Overwrites it, since a bias has too many scopes to allocate for each.
    fn read(&mut self, vocabulary: &Vocabulary, bias: &Bias, scope: ScopeId) {
        let array = |&variable: &VarId| {
            if vocabulary.indices(variable).is_empty() {
                SCALARS
            } else {
                vocabulary.array_of(variable)
            }
        };
        self.kind = bias.kind_index(scope);
        self.arrays.clear();
        self.arrays.extend(bias.scope(scope).iter().map(array));
        traits::collect(vocabulary, bias.scope(scope), &mut self.traits);
    }
}

impl Family {
    fn new(
        Signature { kind, arrays, traits }: &Signature,
        features: &mut Numbered<Feature>,
    ) -> Self {
        let distance = |shared: &Trait| match shared {
            Trait::Apart { by, .. } => Some(*by),
            _ => None,
        };
        let shares_an_index = traits.iter().any(|shared| matches!(shared, Trait::Same { .. }));
        Self {
            kind: *kind,
            distances: traits.iter().filter_map(distance).collect(),
            features: Feature::all_of(arrays, traits)
                .iter()
                .map(|feature| features.number(feature))
                .collect(),
            scopes: Vec::new(),
            is_irregular: arrays.len() == 2 && !shares_an_index,
        }
    }
}
