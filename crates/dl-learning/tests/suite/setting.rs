//! Random ontologies and targets for each row of the table of efficient settings.

use std::ops::Range;

use querent_dl_learning::*;
use querent_generator::Generator;
use querent_generators::{Halves, OneByOne};
use querent_ontology::*;
use querent_oracle::Oracle;
use querent_test_support::{Chase, Dice};

pub const CLASSES: usize = 3;
pub const ROLES: usize = 2;

/// The chance that a role is inverse, where it may be.
const INVERSES: f64 = 0.4;
/// How many random ones a population has.
const INDIVIDUALS: usize = 5;
/// How deep the naive reasoner goes.
const DEPTH: usize = 5;
/// A DL-Lite ontology that makes more edges than this is too slow for the naive reasoner.
const MAX_EDGES: usize = 150;

/// `QUERENT_SEEDS` asks for another number of them.
pub fn seeds() -> Range<u64> {
    0..std::env::var("QUERENT_SEEDS").map_or(120, |seeds| seeds.parse().unwrap())
}

pub struct Setting {
    pub knowledge: KnowledgeBase,
    pub background: Background,
    dice: Dice,
}

impl Setting {
    /// `None` if the naive reasoner would not be exact, or nothing can exist.
    pub fn new(
        seed: u64,
        language: Language,
        profile: Profile,
        has_disjointness: bool,
    ) -> Option<Self> {
        let mut dice = Dice::new(seed, CLASSES, ROLES);
        let mut knowledge = dice.knowledge();
        dice.inverses = if profile == Profile::EL { 0.0 } else { INVERSES };
        let has_role_axioms =
            !matches!(language, Language::SymmetryFreeELI | Language::SymmetryFreeChordalCQ);
        let inclusions = 1 + dice.below(4);
        if profile != Profile::None {
            for _ in 0..inclusions {
                knowledge.add(inclusion(&mut dice, profile, has_role_axioms));
            }
        }
        if !is_chased_exactly(&knowledge.axioms, profile) {
            return None;
        }
        if has_disjointness {
            knowledge.add(disjointness(&mut dice, &knowledge.axioms));
        }

        let signature = Signature::of(&knowledge.names);
        let background =
            Background::new(&knowledge, language, signature, None, &never_stop()).ok()?;
        dice.inverses = if language == Language::EL { 0.0 } else { INVERSES };
        background.incomplete.is_empty().then_some(Self { knowledge, background, dice })
    }

    pub fn chase(&self, instance: &Graph) -> Chase {
        Chase::new(&self.knowledge.axioms, instance, DEPTH)
    }

    pub fn entails(&self, instance: &Graph, query: &Graph) -> bool {
        self.chase(instance).answers(query)
    }

    pub fn are_equivalent(&self, one: &Graph, other: &Graph) -> bool {
        self.entails(one, other) && self.entails(other, one)
    }

    /// A satisfiable query in the language, of at most `max_edges` and two more that close cycles.
    pub fn query(&mut self, max_edges: usize) -> Option<Graph> {
        let language = self.background.language;
        let dice = &mut self.dice;
        let edges = dice.below(max_edges + 1);
        let names = dice.below(4);
        let mut query = dice.tree(edges, names);

        let cycles = dice.below(3);
        if !language.is_tree() {
            for _ in 0..cycles {
                query.add_edge(dice.below(query.len()), dice.role(), dice.below(query.len()));
            }
        }
        (language.contains(&query) && !self.chase(&query).is_inconsistent).then_some(query)
    }

    /// Random individuals, and one that is `target` itself, so that seeing them all gives it away.
    pub fn population(&mut self, target: &Graph) -> Option<Population> {
        let mut instances = Vec::from_iter((0..INDIVIDUALS).filter_map(|_| self.query(3)));
        instances.push(target.clone());

        let mut knowledge = self.knowledge.clone();
        let mut roots = Vec::new();
        for (number, instance) in instances.iter().enumerate() {
            let name = |node| knowledge.names.add(&format!("urn:i{number}-{node}"));
            let individuals: Vec<IndividualId> = instance.nodes().map(name).collect();
            roots.push(individuals[ROOT]);
            for (node, class) in instance.all_classes() {
                knowledge.add(Axiom::Instance(individuals[node], Concept::Class(class)));
            }
            for (from, role, to) in instance.facts().all_edges() {
                knowledge.links.push((individuals[from], role.id(), individuals[to]));
            }
        }
        Population::new(&knowledge, &roots, &self.background, &never_stop()).ok()
    }

    /// With the learner's default generator.
    pub fn learn(
        &self,
        settings: &Settings,
        problem: &Problem,
        oracle: &mut dyn Oracle,
    ) -> Result<Learned, String> {
        let generator: &mut dyn Generator =
            if settings.learner == Learner::Guided { &mut Halves } else { &mut OneByOne };
        let mut inquiry = Inquiry::new(&self.background, settings, oracle, generator, never_stop());
        learn(problem, &mut inquiry)
    }
}

/// Tried on one node that has everything.
fn is_chased_exactly(inclusions: &[Axiom], profile: Profile) -> bool {
    let classes = (0..CLASSES).map(|class| Atom::Class(ROOT, class.into()));
    let loops = (0..ROLES).map(|role| Atom::Edge(ROOT, RoleId::from(role).into(), ROOT));
    let chase = Chase::new(inclusions, &Graph::top().with(classes.chain(loops)), DEPTH - 1);
    // Under DL-Lite, what is cut off deep down changes nothing further up.
    if profile == Profile::EL { !chase.is_cut } else { chase.edge_count() < MAX_EDGES }
}

/// A basic concept of DL-Lite: a class, or `∃r.⊤`.
fn basic(dice: &mut Dice) -> Concept {
    if dice.chance(0.6) {
        Concept::Class(dice.class())
    } else {
        Concept::some(dice.role(), Concept::Top)
    }
}

fn inclusion(dice: &mut Dice, profile: Profile, has_role_axioms: bool) -> Axiom {
    match (profile, dice.below(10)) {
        (_, 0 | 1) if has_role_axioms => Axiom::SubRole(vec![dice.role()], dice.role()),
        (Profile::EL, 2) if has_role_axioms => {
            Axiom::SubRole(vec![dice.role(), dice.role()], dice.role())
        }
        (Profile::EL, 3) => Axiom::range(dice.role(), dice.concept(0)),
        (Profile::EL, _) => Axiom::SubClass(dice.concept(1), dice.concept(2)),
        (Profile::DLLiteHorn, 2..=6) => {
            Axiom::SubClass(Concept::and([basic(dice), basic(dice)]), basic(dice))
        }
        (_, 9) => Axiom::SubClass(basic(dice), dice.concept(2)),
        _ => Axiom::SubClass(basic(dice), basic(dice)),
    }
}

/// OWL allows no disjoint roles together with chains that imply them.
fn disjointness(dice: &mut Dice, others: &[Axiom]) -> Axiom {
    let of_roles = Axiom::DisjointRoles(vec![dice.role(), dice.role()]);
    let of_classes = Axiom::Disjoint(vec![basic(dice), basic(dice)]);
    let is_chain = |axiom: &Axiom| matches!(axiom, Axiom::SubRole(chain, _) if chain.len() > 1);
    if dice.chance(0.3) && !others.iter().any(is_chain) { of_roles } else { of_classes }
}
