//! Which of the languages in the theory's table an ontology is in.

use querent_ontology::{Axiom, Concept, Role};
use serde::{Deserialize, Serialize};

/// A language of ontologies. All of them allow disjointness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Profile {
    /// Nothing else.
    None,
    /// DL-Lite core with role inclusions. On the left there is a class or `∃r.⊤`; roles may be inverse.
    DLLite,
    /// DL-Lite with conjunction on the left.
    DLLiteHorn,
    /// EL with ranges, role inclusions and chains, and without inverse roles.
    EL,
}

/// What axioms use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Anything but disjointness.
    pub inclusions: bool,
    pub conjunction_on_left: bool,
    /// Conjunction on the left that involves a role.
    pub mixed_conjunction: bool,
    /// `∃r.C` on the left, where `C` is not ⊤.
    pub qualified_on_left: bool,
    /// Whether they call for anonymous individuals.
    pub successors: bool,
    pub inverses: bool,
    pub role_inclusions: bool,
    pub chains: bool,
    /// How far below an anonymous individual its classes and its edge fail to say what it has.
    pub nesting: usize,
}

impl Profile {
    pub(crate) fn allows(self, features: Features) -> bool {
        match self {
            Self::None => !features.inclusions,
            Self::DLLite => !features.conjunction_on_left && Self::DLLiteHorn.allows(features),
            Self::DLLiteHorn => !features.qualified_on_left && !features.chains,
            Self::EL => !features.inverses,
        }
    }

    /// What `incomplete` calls the axioms that it does not allow.
    pub(crate) fn beyond(self) -> &'static str {
        match self {
            Self::None => "not disjointness",
            Self::DLLite => "beyond DL-Lite",
            Self::DLLiteHorn => "beyond DL-Lite-horn",
            Self::EL => "beyond EL",
        }
    }
}

impl Features {
    /// Of an axiom whose equivalences, unions on the left and conjunctions on the right have been
    /// taken apart.
    pub fn of(axiom: &Axiom) -> Self {
        match axiom {
            Axiom::SubClass(_, Concept::Bottom | Concept::Not(_)) => Self::default(),
            Axiom::SubClass(sub, sup) => Self::of_inclusion(sub, sup),
            Axiom::SubRole(chain, _) => Self {
                inclusions: true,
                inverses: axiom.roles().into_iter().any(Role::is_inverse),
                role_inclusions: chain.len() <= 1,
                chains: chain.len() > 1,
                ..Self::default()
            },
            Axiom::Reflexive(_) => Self { inclusions: true, chains: true, ..Self::default() },
            _ => Self::default(),
        }
    }

    fn of_inclusion(sub: &Concept, sup: &Concept) -> Self {
        let is_conjunction = matches!(sub, Concept::And(_));
        let is_qualified = |part: &Concept| part.role().is_some() && !is_unqualified(part);
        // `C ⊑ ∀r.D` is `∃r⁻.C ⊑ D`.
        let has_only = sup.walk().any(|part| matches!(part, Concept::Only(..)));
        let depth = depth(sup);
        Self {
            inclusions: true,
            conjunction_on_left: is_conjunction,
            mixed_conjunction: is_conjunction && has_role(sub),
            qualified_on_left: has_only || sub.walk().any(is_qualified),
            successors: depth > 0,
            // `∃r⁻.⊤` on the left is only a range.
            inverses: has_only || has_inverse(sup) || has_inverse(sub) && !is_unqualified(sub),
            nesting: if has_role(sub) { depth } else { depth.saturating_sub(1) },
            ..Self::default()
        }
    }

    pub fn has_role_axioms(self) -> bool {
        self.role_inclusions || self.chains
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            inclusions: self.inclusions | other.inclusions,
            conjunction_on_left: self.conjunction_on_left | other.conjunction_on_left,
            mixed_conjunction: self.mixed_conjunction | other.mixed_conjunction,
            qualified_on_left: self.qualified_on_left | other.qualified_on_left,
            successors: self.successors | other.successors,
            inverses: self.inverses | other.inverses,
            role_inclusions: self.role_inclusions | other.role_inclusions,
            chains: self.chains | other.chains,
            nesting: self.nesting.max(other.nesting),
        }
    }
}

/// `∃r.⊤`, or another restriction whose filler is ⊤.
fn is_unqualified(concept: &Concept) -> bool {
    concept.role().is_some() && concept.parts() == [Concept::Top]
}

fn has_role(concept: &Concept) -> bool {
    concept.walk().any(|part| part.role().is_some())
}

fn has_inverse(concept: &Concept) -> bool {
    concept.walk().filter_map(Concept::role).any(Role::is_inverse)
}

/// How deep the successors go that the reasoner makes for `concept`.
fn depth(concept: &Concept) -> usize {
    let inner = || concept.parts().iter().map(depth).max().unwrap_or(0);
    match concept {
        Concept::Some(..) | Concept::AtLeast(..) | Concept::HasSelf(_) => 1 + inner(),
        Concept::And(_) | Concept::Only(..) => inner(),
        _ => 0,
    }
}
