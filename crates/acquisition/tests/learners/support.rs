//! Small problems, a teacher for them, and the comparison of models by listing all assignments.

use std::sync::Arc;

use itertools::Itertools;
use querent_acquisition::{Claims, Ending, Learned, Learner, Problem, Settings, acquire};
use querent_generators::{EvenOdds, MaxB};
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question, Rule};
use querent_plugin::{Generator, Plugin, Setup};
use querent_solver::Random;
use querent_vocabulary::{
    Assignment, BiasBuilder, Declaration, DomainSpec, Ground, Interval, Network, Quantity,
    Vocabulary,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub const VARIABLES: usize = 5;
const LARGEST_VALUE: i64 = 4;
pub const COMPARISONS: [&str; 6] = ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"];

/// A problem on the array `x`, and the model that its teacher has in mind.
pub struct Case {
    pub problem: Problem,
    pub target: Network,
    seed: u64,
}

impl Case {
    pub fn new(language: &[&str], target: &[impl AsRef<str>], seed: u64) -> Self {
        let mut vocabulary = Vocabulary::default();
        vocabulary
            .declare(Declaration::new("x", &[VARIABLES], DomainSpec::Range(1, LARGEST_VALUE)))
            .unwrap();
        let mut builder = BiasBuilder::new(&vocabulary);
        for relation in language {
            builder.add_relation(relation).unwrap();
        }
        let bias = builder.build().unwrap();
        let known = Network::new(&vocabulary);
        let target = network(&vocabulary, target);
        Self {
            problem: Problem {
                vocabulary,
                bias,
                known,
                solutions: Vec::new(),
                earlier: Default::default(),
            },
            target,
            seed,
        }
    }

    /// Random comparisons on about half of the pairs. It has a solution.
    pub fn random(seed: u64) -> Self {
        let random = &mut Random::seed_from_u64(seed);
        loop {
            let mut target = Vec::new();
            for [one, other] in (0..VARIABLES).array_combinations() {
                let relation = COMPARISONS.choose(random).unwrap();
                if random.random_bool(0.5) {
                    target.push(
                        relation
                            .replace('a', &format!("x[{one}]"))
                            .replace('b', &format!("x[{other}]")),
                    );
                }
            }
            let case = Self::new(&COMPARISONS, &target, seed);
            if !case.solutions(&case.target).is_empty() {
                return case;
            }
        }
    }

    pub fn with_a_solution(mut self) -> Self {
        let all = self.solutions(&self.target);
        self.problem.solutions = vec![all[all.len() / 2].clone()];
        self
    }

    /// With so many known solutions, which all share a `habit` that need be no rule.
    pub fn with_solutions(mut self, count: usize, habit: &str) -> Self {
        let mut habitual = self.target.clone();
        habitual.add(&self.problem.vocabulary, habit).unwrap();
        let random = &mut Random::seed_from_u64(self.seed);
        self.problem.solutions = self.solutions(&habitual).sample(random, count).cloned().collect();
        self
    }

    pub fn settings(&self, learner: Learner) -> Settings {
        Settings { seed: self.seed, ..Settings::new(learner) }
    }

    /// One who is always right, and judges complete and partial assignments.
    pub fn teacher(&self) -> Teacher<'_> {
        Teacher {
            case: self,
            accepts: vec![Kind::Membership, Kind::Partial],
            flaw: Flaw::None,
            marks_culprits: false,
            most_questions: usize::MAX,
            earlier: Vec::new(),
            transcript: Vec::new(),
            random: Random::seed_from_u64(self.seed),
        }
    }

    /// With the learner's default generator.
    pub fn learn(&self, settings: &Settings, teacher: &mut dyn Oracle) -> Learned {
        let mut generator = match settings.learner {
            Learner::Guided => self.generator::<EvenOdds>(),
            _ => self.generator::<MaxB>(),
        };
        acquire(&self.problem, settings, teacher, &mut *generator, |_, _| Ok(()))
    }

    /// Whether `claims` have just the solutions of the target.
    pub fn is_target(&self, claims: &Claims) -> bool {
        self.solutions(&self.network(claims)) == self.solutions(&self.target)
    }

    /// Whether `claims` reject no solution of the target.
    pub fn is_sound(&self, claims: &Claims) -> bool {
        let model = self.network(claims);
        self.solutions(&self.target)
            .iter()
            .all(|solution| !model.rejects(&self.problem.vocabulary, solution))
    }

    #[track_caller]
    pub fn assert_learned(&self, learned: &Learned) {
        assert_eq!(learned.ending, Ending::Complete, "seed {}", self.seed);
        assert!(self.is_target(&learned.confirmed), "seed {}: {:?}", self.seed, learned.confirmed);
    }

    fn network(&self, claims: &Claims) -> Network {
        claims.network(&self.problem.vocabulary, None)
    }

    fn solutions(&self, network: &Network) -> Vec<Assignment> {
        let vocabulary = &self.problem.vocabulary;
        let tuples = (0..VARIABLES).map(|_| 1..=LARGEST_VALUE).multi_cartesian_product();
        let assignments = tuples.map(|values| vocabulary.variables().zip(values).collect());
        assignments.filter(|assignment| !network.rejects(vocabulary, assignment)).collect()
    }

    fn generator<G: Plugin + Generator>(&self) -> Box<dyn Generator> {
        let setup = Setup {
            vocabulary: self.problem.vocabulary.clone(),
            ontology: Vec::new(),
            options: "()".into(),
            folder: Default::default(),
            seed: self.seed,
            should_stop: Arc::new(|| false),
        };
        let defaults = serde_json::from_str("{}").unwrap();
        Box::new(G::start(defaults, setup).unwrap())
    }
}

pub fn network(vocabulary: &Vocabulary, statements: &[impl AsRef<str>]) -> Network {
    let mut network = Network::new(vocabulary);
    for statement in statements {
        network.add(vocabulary, statement.as_ref()).unwrap();
    }
    network
}

pub struct Teacher<'a> {
    case: &'a Case,
    pub accepts: Vec<Kind>,
    pub flaw: Flaw,
    /// Whether a "no" comes with the variables of a broken constraint.
    pub marks_culprits: bool,
    /// It stops the run after so many.
    pub most_questions: usize,
    /// What it said before this run.
    pub earlier: Vec<Exchange>,
    pub transcript: Vec<Exchange>,
    random: Random,
}

/// How a teacher answers about assignments.
pub enum Flaw {
    None,
    /// "I don't know" to this share.
    Omits(f64),
    /// The wrong answer to this share.
    Slips(f64),
    /// "I don't know" to what breaks these constraints, and none of the target.
    Unsure(Box<Network>),
}

impl Teacher<'_> {
    pub fn count(&self, is_counted: impl Fn(&Exchange) -> bool) -> usize {
        self.transcript.iter().filter(|exchange| is_counted(exchange)).count()
    }

    fn judge(&mut self, assignment: &Assignment) -> Answer {
        let vocabulary = &self.case.problem.vocabulary;
        let is_fine = !self.case.target.rejects(vocabulary, assignment);
        match &self.flaw {
            Flaw::Omits(share) if self.random.random_bool(*share) => Answer::Unknown,
            Flaw::Slips(share) if self.random.random_bool(*share) => yes_if(!is_fine),
            Flaw::Unsure(doubts) if is_fine && doubts.rejects(vocabulary, assignment) => {
                Answer::Unknown
            }
            _ => yes_if(is_fine),
        }
    }

    fn culprits(&self, assignment: &Assignment) -> Option<Grounds> {
        let vocabulary = &self.case.problem.vocabulary;
        let mut restrictions = self.case.target.restrictions();
        let broken = restrictions.find(|restriction| {
            restriction.is_broken(vocabulary, |variable| assignment.get(variable))
        })?;
        Some(Grounds::Culprits(broken.scope.to_vec()))
    }

    /// Whether each constraint of `rule` follows from those among its own variables.
    fn holds(&self, rule: &Rule) -> bool {
        let vocabulary = &self.case.problem.vocabulary;
        let proposed = self.case.network(&Claims::from(rule));
        rule.constraints.iter().all(|stated| {
            let tuples = stated.scope.iter().map(|_| 1..=LARGEST_VALUE).multi_cartesian_product();
            let mut tuples =
                tuples.map(|values| stated.scope.iter().copied().zip(values).collect());
            tuples.all(|tuple| {
                !proposed.rejects(vocabulary, &tuple)
                    || self.case.target.rejects(vocabulary, &tuple)
            })
        })
    }

    fn limits_on(&self, quantity: &Arc<Quantity>) -> Interval {
        let stated = self.case.target.grounds().filter_map(|ground| match ground {
            Ground::Bound(bound) if bound.quantity == *quantity => Some(bound.limits),
            _ => None,
        });
        stated.fold(Interval::default(), Interval::and)
    }
}

impl Oracle for Teacher<'_> {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        if self.transcript.len() >= self.most_questions {
            return Err(Halt::Stopped("enough".into()));
        }
        let mut grounds = None;
        let answer = match question {
            Question::Membership(assignment) => {
                assert!(assignment.len() == VARIABLES || self.accepts.contains(&Kind::Partial));
                if self.marks_culprits {
                    grounds = self.culprits(assignment);
                }
                self.judge(assignment)
            }
            Question::Rule(rule) if self.accepts.contains(&Kind::Rule) => yes_if(self.holds(rule)),
            Question::Bound(asked) if self.accepts.contains(&Kind::Bound) => {
                let limits =
                    asked.quantities.iter().map(|quantity| self.limits_on(quantity)).collect_vec();
                if limits.iter().any(|limits| !limits.is_open()) {
                    grounds = Some(Grounds::Limits(limits));
                }
                yes_if(grounds.is_some())
            }
            other => panic!("it does not accept {other:?}"),
        };
        self.transcript.push(Exchange { question: question.clone(), answer, grounds });
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.transcript.last()?.grounds.clone()
    }

    fn earlier(&self) -> Vec<Exchange> {
        self.earlier.clone()
    }
}

fn yes_if(condition: bool) -> Answer {
    if condition { Answer::Yes } else { Answer::No }
}
