//! Which of the languages in the theory's table an ontology is in.

use itertools::Itertools;
use querent_ontology::{Axiom, Concept, Incomplete};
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
    pub qualified_on_left: bool,
    pub successors: bool,
    pub inverses: bool,
    pub role_inclusions: bool,
    pub chains: bool,
    /// How far below an anonymous individual its classes and its edge fail to say what it has.
    pub nesting: usize,
}

impl Profile {
    pub(crate) fn allows(self, it: Features) -> bool {
        match self {
            Self::None => !it.inclusions,
            Self::DLLite => !it.conjunction_on_left && Self::DLLiteHorn.allows(it),
            Self::DLLiteHorn => !it.qualified_on_left && !it.chains,
            Self::EL => !it.inverses,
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
    /// Of an axiom that [`simple_axioms`] gave.
    pub fn of(axiom: &Axiom) -> Self {
        let inverses = axiom.roles().iter().any(|role| role.is_inverse());
        match axiom {
            Axiom::SubClass(_, Concept::Bottom | Concept::Not(_)) => Self::default(),
            Axiom::SubClass(sub, sup) => {
                let has_role = |concept: &Concept| concept.walk().any(|part| part.role().is_some());
                let is_conjunction = matches!(sub, Concept::And(_));
                let is_range = sub.role().is_some() && sub.parts() == [Concept::Top];
                let is_qualified =
                    |part: &Concept| part.role().is_some() && part.parts() != [Concept::Top];
                let has_only = sup.walk().any(|part| matches!(part, Concept::Only(..)));
                let inverts = |concept: &Concept| {
                    concept.walk().filter_map(Concept::role).any(|it| it.is_inverse())
                };
                Self {
                    inclusions: true,
                    conjunction_on_left: is_conjunction,
                    mixed_conjunction: is_conjunction && has_role(sub),
                    qualified_on_left: has_only || sub.walk().any(is_qualified),
                    successors: depth(sup) > 0,
                    inverses: has_only || inverts(sup) || inverts(sub) && !is_range,
                    nesting: depth(sup).saturating_sub(usize::from(!has_role(sub))),
                    ..Self::default()
                }
            }
            Axiom::SubRole(chain, _) => {
                let chains = chain.len() > 1;
                Self {
                    inclusions: true,
                    inverses,
                    role_inclusions: !chains,
                    chains,
                    ..Self::default()
                }
            }
            Axiom::Reflexive(_) => Self { inclusions: true, chains: true, ..Self::default() },
            _ => Self::default(),
        }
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

/// The axioms about classes and roles, with equivalences, unions on the left and conjunctions on the
/// right taken apart. What mentions an individual, or has no usable part, is noted and left out.
pub fn simple_axioms(axioms: &[Axiom], incomplete: &mut Incomplete) -> Vec<Axiom> {
    let mut simple = Vec::new();
    for axiom in axioms {
        let inclusions = match axiom {
            Axiom::Instance(..) | Axiom::Same(_) | Axiom::Different(_) => continue,
            Axiom::SubClass(sub, sup) => vec![(sub, sup)],
            Axiom::Equivalent(all) => {
                all.iter().skip(1).flat_map(|it| [(&all[0], it), (it, &all[0])]).collect()
            }
            _ => Vec::new(),
        };
        let is_nominal =
            |concept: &Concept| concept.walk().any(|it| matches!(it, Concept::Individual(_)));
        if axiom.concepts().into_iter().any(is_nominal) {
            incomplete.note("ObjectHasValue or ObjectOneOf");
        } else if inclusions.is_empty() {
            simple.push(axiom.clone());
        }
        for (sub, sup) in inclusions {
            let subs =
                if matches!(sub, Concept::Or(_)) { sub.parts() } else { std::slice::from_ref(sub) };
            let sups = if matches!(sup, Concept::And(_)) {
                sup.parts()
            } else {
                std::slice::from_ref(sup)
            };
            let pairs = subs
                .iter()
                .cartesian_product(sups)
                .filter(|it| !is_nominal(it.0) && !is_nominal(it.1));
            simple.extend(pairs.map(|pair| match pair {
                (Concept::Top, Concept::Only(role, filler)) => {
                    Axiom::range(*role, (**filler).clone())
                }
                (sub, sup) => Axiom::SubClass(sub.clone(), sup.clone()),
            }));
        }
    }
    simple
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
