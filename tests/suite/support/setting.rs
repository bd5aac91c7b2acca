//! Random ontologies and targets for each row of the table, and a teacher that uses the naive reasoner.

use querent_dl_learning::*;
use querent_generators::{Halves, OneByOne};
use querent_ontology::*;
use querent_plugin::{Answer, Generator, Grounds, Halt, Kind, Oracle, Question};

use super::chase::Chase;
use super::random::Dice;

pub struct Setting {
    pub dice: Dice,
    pub knowledge: KnowledgeBase,
    pub background: Background,
    /// How deep the naive reasoner goes.
    depth: usize,
}

impl Setting {
    /// `None` if the naive reasoner would not be exact, or nothing can exist.
    pub fn new(
        seed: u64,
        language: Language,
        profile: Profile,
        has_disjointness: bool,
    ) -> Option<Self> {
        let mut dice = Dice::new(seed, 3, 2);
        let mut knowledge = dice.knowledge();
        dice.inverses = if profile == Profile::EL { 0.0 } else { 0.4 };
        let has_roles =
            !matches!(language, Language::SymmetryFreeELI | Language::SymmetryFreeChordalCQ);
        for _ in (0..1 + dice.below(4)).filter(|_| profile != Profile::None) {
            knowledge.add(axiom(&mut dice, profile, has_roles));
        }
        if has_disjointness {
            let roles = Axiom::DisjointRoles(vec![dice.role(), dice.role()]);
            let classes = Axiom::Disjoint(vec![basic(&mut dice), basic(&mut dice)]);
            knowledge.add(
                if dice.chance(0.3)
                    && !knowledge
                        .axioms
                        .iter()
                        .any(|it| matches!(it, Axiom::SubRole(chain, _) if chain.len() > 1))
                {
                    roles
                } else {
                    classes
                },
            );
        }
        dice.inverses = if language == Language::EL { 0.0 } else { 0.4 };
        let background = Background::new(
            &knowledge,
            language,
            Signature::of(&knowledge.names),
            None,
            &never_stop(),
        )
        .ok()?;
        let positive: Vec<_> = knowledge
            .axioms
            .iter()
            .filter(|it| !matches!(it, Axiom::Disjoint(_) | Axiom::DisjointRoles(_)))
            .cloned()
            .collect();
        let mut everything = Graph::top().with((0..3).map(|it| Atom::Class(ROOT, ClassId(it))));
        (0..2).for_each(|role| everything.add_edge(ROOT, RoleId(role).into(), ROOT));
        // Under DL-Lite, what is cut off deep down changes nothing further up.
        let chase = Chase::new(&positive, &everything, 4);
        let is_exact = if profile == Profile::EL { !chase.is_cut } else { chase.edges.len() < 150 };
        (is_exact && background.incomplete.is_empty()).then_some(Self {
            dice,
            knowledge,
            background,
            depth: 5,
        })
    }

    pub fn chase(&self, instance: &Graph) -> Chase {
        Chase::new(&self.knowledge.axioms, instance, self.depth)
    }

    pub fn entails(&self, instance: &Graph, query: &Graph) -> bool {
        self.chase(instance).answers(query)
    }

    /// A satisfiable query in the language, of at most `edges` and two more that close cycles.
    pub fn query(&mut self, edges: usize) -> Option<Graph> {
        let (dice, language) = (&mut self.dice, self.background.language);
        let (edges, names) = (dice.below(edges + 1), dice.below(4));
        let mut query = dice.tree(edges, names);
        for _ in (0..dice.below(3)).filter(|_| !language.is_tree()) {
            query.add_edge(dice.below(query.len()), dice.role(), dice.below(query.len()));
        }
        (language.contains(&query) && !self.chase(&query).is_inconsistent).then_some(query)
    }

    pub fn learn(
        &self,
        settings: &Settings,
        problem: &Problem,
        oracle: &mut dyn Oracle,
    ) -> Result<Learned, String> {
        let generator: &mut dyn Generator =
            if settings.learner == Learner::Guided { &mut Halves } else { &mut OneByOne };
        learn(
            problem,
            &mut Teacher::new(
                &self.background,
                settings,
                oracle,
                generator,
                std::sync::Arc::new(|| false),
            ),
        )
    }
}

fn basic(dice: &mut Dice) -> Concept {
    if dice.chance(0.6) {
        Concept::Class(dice.class())
    } else {
        Concept::some(dice.role(), Concept::Top)
    }
}

fn axiom(dice: &mut Dice, profile: Profile, has_roles: bool) -> Axiom {
    match (profile, dice.below(10)) {
        (_, 0 | 1) if has_roles => Axiom::SubRole(vec![dice.role()], dice.role()),
        (Profile::EL, 2) if has_roles => {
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

/// Answers by the naive reasoner. Its counterexamples are the target, padded.
pub struct Naive<'a> {
    setting: &'a Setting,
    target: &'a Graph,
    dice: Dice,
    grounds: Option<Grounds>,
    pub asked: Vec<(Graph, bool)>,
}

impl<'a> Naive<'a> {
    pub fn new(setting: &'a Setting, target: &'a Graph) -> Self {
        Self {
            setting,
            target,
            dice: Dice::new(target.size() as u64, 3, 2),
            grounds: None,
            asked: Vec::new(),
        }
    }
}

impl Oracle for Naive<'_> {
    fn accepts(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Equivalence]
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let Self { setting, target, dice, .. } = self;
        let (Question::Instance(instance) | Question::Equivalence(instance)) = question else {
            panic!("{question:?}")
        };
        let instance = setting.knowledge.names.graph(instance).unwrap();
        let is_positive = setting.entails(&instance, target);
        assert!(self.asked.len() < 2000, "it does not end");
        if let Question::Instance(_) = question {
            assert!(!setting.chase(&instance).is_inconsistent, "an inconsistent question");
            self.asked.push((instance, is_positive));
            return Ok(if is_positive { Answer::Yes } else { Answer::No });
        }
        assert!(
            setting.background.language.contains(&instance),
            "{instance:?} is not in the language"
        );
        if is_positive && setting.entails(target, &instance) {
            return Ok(Answer::Yes);
        }
        let mut counterexample = if is_positive { target.facts() } else { instance.clone() };
        for _ in (0..6).filter(|_| is_positive) {
            let (one, other) = (dice.below(counterexample.len()), dice.below(counterexample.len()));
            let atom = if dice.chance(0.5) {
                Atom::Class(one, dice.class())
            } else {
                Atom::Edge(one, dice.role(), other)
            };
            let padded = counterexample.with([atom]);
            counterexample =
                if setting.entails(&padded, &instance) { counterexample } else { padded };
        }
        self.grounds =
            Some(Grounds::Counterexample(setting.knowledge.names.spell(&counterexample)));
        Ok(Answer::No)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
