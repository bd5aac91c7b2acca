//! One slip or one doubt, at every position of a dialogue, under each plan.

use itertools::Itertools;
use querent_dl_learning::Language::*;
use querent_dl_learning::*;
use querent_ontology::Graph;
use querent_oracle::{Answer, Grounds, Halt, Kind, Oracle, Question};

use crate::setting::{Setting, seeds};
use crate::teacher::NaiveTeacher;

/// That of a person.
const ERROR_RATE: f64 = 0.01;
/// A slip, and the three answers that outvote it; or a check with a slip in it.
const MOST_REPEATS: usize = 4;
/// With this, every individual is drawn.
const EVERYONE: Guarantee = Guarantee { epsilon: 0.001, delta: 0.05 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lapse {
    Slip,
    Doubt,
    /// About that question, whenever it comes.
    LastingDoubt,
}

struct Lapsing<'a> {
    teacher: NaiveTeacher<'a>,
    lapse: Lapse,
    position: usize,
    asked: Vec<Question>,
}

impl Oracle for Lapsing<'_> {
    fn accepts(&self) -> Vec<Kind> {
        self.teacher.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let truth = self.teacher.ask(question)?;
        let is_due = self.asked.len() == self.position;
        self.asked.push(question.clone());
        Ok(match self.lapse {
            Lapse::Slip if is_due && truth == Answer::Yes => Answer::No,
            Lapse::Slip if is_due => Answer::Yes,
            Lapse::Doubt if is_due => Answer::Unknown,
            Lapse::LastingDoubt if self.asked.get(self.position) == Some(question) => {
                Answer::Unknown
            }
            _ => truth,
        })
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.teacher.grounds()
    }
}

struct Case {
    setting: Setting,
    target: Graph,
    settings: Settings,
    problem: Problem,
}

impl Case {
    fn new(seed: u64, plan: Plan, language: Language, profile: Profile) -> Option<Self> {
        let mut setting = Setting::new(seed, language, profile, seed.is_multiple_of(4))?;
        let target = setting.query(3)?;
        let published = if plan == Plan::Frontier { Learner::Frontier } else { Learner::Product };
        let settings = Settings {
            learner: if seed.is_multiple_of(3) { published } else { Learner::Guided },
            guarantee: (plan == Plan::Sampling).then_some(EVERYONE),
            error_rate: ERROR_RATE,
            ..Settings::default()
        };

        let population = setting.population(&target)?;
        let needs_example = plan == Plan::Frontier && setting.background.everything().is_none();
        let example =
            (needs_example || seed % 5 < 2).then(|| population.instance(population.size() - 1));
        let problem = Problem { example, population, has_equivalence: plan == Plan::Equivalence };
        Some(Self { setting, target, settings, problem })
    }

    /// Gives the number of questions.
    fn assert_survives(&self, lapse: Lapse, position: usize, seed: u64) -> usize {
        let Self { setting, target, settings, problem } = self;
        let context =
            format!("seed {seed}, {:?}, {lapse:?} at {position}", setting.background.language);
        let teacher = NaiveTeacher::new(setting, target);
        let mut oracle = Lapsing { teacher, lapse, position, asked: Vec::new() };

        let Learned { ending, query, .. } = setting.learn(settings, problem, &mut oracle).unwrap();

        let repeats = oracle.asked.iter().counts().into_values().max().unwrap();
        assert!(repeats <= MOST_REPEATS, "{context}: {repeats} times");
        match ending {
            Ending::Probable { .. } => {
                assert!(
                    query.is_some_and(|query| setting.are_equivalent(&query, target)),
                    "{context}"
                );
            }
            Ending::Halted(Halt::Stopped(reason)) if lapse == Lapse::LastingDoubt => {
                assert!(reason.contains("I don't know"), "{context}: {reason}");
            }
            other => panic!("{context}: {other:?}"),
        }
        oracle.asked.len()
    }
}

fn survives(plan: Plan, rows: &[(Language, Profile)]) {
    // Each seed makes dozens of runs.
    let count = seeds().end / 2;
    let mut cases = 0;
    for (seed, &(language, profile)) in (0..count).zip(rows.iter().cycle()) {
        let Some(case) = Case::new(seed, plan, language, profile) else { continue };
        let questions = case.assert_survives(Lapse::Slip, usize::MAX, seed);
        for position in 0..questions {
            for lapse in [Lapse::Slip, Lapse::Doubt, Lapse::LastingDoubt] {
                case.assert_survives(lapse, position, seed);
            }
        }
        cases += 1;
    }
    assert!(cases >= count / 4, "only {cases} cases");
}

#[test]
fn with_frontiers() {
    let none = Profile::None;
    let lite = Profile::DLLite;
    survives(
        Plan::Frontier,
        &[
            (EL, none),
            (ELI, none),
            (AcyclicCQ, none),
            (EL, lite),
            (ELI, lite),
            (EL, lite),
            (ELI, lite),
        ],
    );
}

/// Seven, so that each meets every other choice that the seed makes.
const BEYOND_FRONTIERS: [(Language, Profile); 7] = [
    (EL, Profile::EL),
    (EL, Profile::None),
    (CQ, Profile::None),
    (SymmetryFreeELI, Profile::EL),
    (SymmetryFreeChordalCQ, Profile::EL),
    (EL, Profile::DLLiteHorn),
    (ELI, Profile::DLLiteHorn),
];

#[test]
fn with_equivalence_questions() {
    survives(Plan::Equivalence, &BEYOND_FRONTIERS);
}

#[test]
fn with_samples() {
    survives(Plan::Sampling, &BEYOND_FRONTIERS);
}
