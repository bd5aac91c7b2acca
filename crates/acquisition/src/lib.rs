//! Learns a constraint network by asking questions.
//!
//! A learner sees an [`Oracle`] and a [`Generator`], and nothing of who is behind them.
//!
//! ```
//! use querent_acquisition::{Ending, Learner, Problem, Settings, acquire};
//! use querent_generator::{Generator, Target, View};
//! use querent_oracle::{Answer, Halt, Kind, Oracle, Question};
//! use querent_vocabulary::*;
//!
//! struct Ascending;
//!
//! impl Oracle for Ascending {
//!     fn accepts(&self) -> Vec<Kind> { vec![Kind::Membership, Kind::Partial] }
//!
//!     fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
//!         let Question::Membership(values) = question else { return Ok(Answer::Unknown) };
//!         let ascends = values.pairs().is_sorted_by(|a, b| a.1 < b.1);
//!         Ok(if ascends { Answer::Yes } else { Answer::No })
//!     }
//! }
//!
//! struct First;
//!
//! impl Generator for First {
//!     fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
//!         Ok(view.isolate(Target { open: 0, nth: 0 }))
//!     }
//! }
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[2], DomainSpec::Range(1, 5)))?;
//! let mut bias = BiasBuilder::new(&vocabulary);
//! bias.add_relation("a < b")?;
//! let (bias, known) = (bias.build()?, Network::new(&vocabulary));
//! let problem = Problem { vocabulary, bias, known, solutions: Vec::new() };
//!
//! let settings = Settings::new(Learner::Guided);
//! let learned = acquire(&problem, &settings, &mut Ascending, &mut First, |_, _| Ok(()));
//! assert_eq!(learned.ending, Ending::Complete);
//! assert_eq!(problem.bias.show(&problem.vocabulary, learned.constraints[0]), "x[0] < x[1]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asking;
mod audit;
mod classic;
mod collapse;
mod guided;
mod halving;
mod inquiry;
mod knowledge;
mod settings;

pub use collapse::Collapse;
pub use inquiry::Fact;
pub use settings::{FindC, FindScope, Learner, Settings};

use querent_generator::Generator;
use querent_oracle::{Halt, Oracle, Rule, Stated};
use querent_vocabulary::{Assignment, Bias, Constraint, Network, Vocabulary};

use inquiry::Inquiry;
use knowledge::{Knowledge, Layer};

/// What the learner is told.
#[derive(Debug)]
pub struct Problem {
    /// The variables and their domains.
    pub vocabulary: Vocabulary,
    /// The constraints that could be learned.
    pub bias: Bias,
    /// Background knowledge. No question breaks it.
    pub known: Network,
    /// Assignments that are known to be acceptable.
    pub solutions: Vec<Assignment>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// Nothing is left to ask. The answers prove the model, if they are right, if what is presumed
    /// holds, and if the language can express the target.
    Complete,
    /// It ended early. The model is sound, but may lack constraints.
    Halted(Halt),
    /// Nothing in the language agrees with the answers.
    Collapsed(Collapse),
}

/// What a run has learned.
#[derive(Clone, Debug, PartialEq)]
pub struct Learned {
    /// How it ended.
    pub ending: Ending,
    /// The confirmed constraints, without the known ones.
    pub constraints: Vec<Constraint>,
    /// The constraints that the teacher is unsure of.
    pub uncertain: Vec<Constraint>,
    /// The constraints that are predicted, and not confirmed.
    pub presumed: Vec<Constraint>,
    /// If answers may be wrong: the estimated chance that a complete model is.
    pub risk: Option<f64>,
    /// The answers about assignments that it rests on.
    pub answers: Vec<Fact>,
    /// The rules that were confirmed, and stood.
    pub rules: Vec<Rule>,
    /// The answers that later ones outvoted.
    pub overruled: Vec<Fact>,
    /// The rules whose "yes" was outvoted.
    pub overruled_rules: Vec<String>,
}

/// How far a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The questions so far.
    pub questions: u64,
    /// The scopes about which all is known.
    pub settled: usize,
    /// About how many questions are left.
    pub left: usize,
    /// All scopes.
    pub scopes: usize,
}

/// Gives the constraints so far, and the rules that were confirmed.
pub type SoFar<'a> = dyn Fn() -> (Vec<Constraint>, &'a [Rule]) + 'a;

/// Hears of a run's progress, can ask for the constraints so far, and may stop it.
pub type Watch<'a> = dyn FnMut(Progress, &SoFar) -> Result<(), Halt> + 'a;

/// Runs a learner to its end. All but [`Learner::Guided`] need an oracle that accepts partial questions.
pub fn acquire(
    problem: &Problem,
    settings: &Settings,
    oracle: &mut dyn Oracle,
    generator: &mut dyn Generator,
    mut watch: impl FnMut(Progress, &SoFar) -> Result<(), Halt>,
) -> Learned {
    let inquiry = &mut Inquiry::new(problem, settings, oracle, &mut watch);
    let learned = match settings.learner {
        Learner::Guided => guided::learn(inquiry, settings, generator),
        _ => classic::learn(inquiry, settings, generator),
    };
    let rules =
        inquiry.confirmed.iter().filter(|rule| !learned.overruled_rules.contains(&rule.text));
    Learned { answers: inquiry.believed(), rules: rules.cloned().collect(), ..learned }
}

impl Learned {
    /// What is proved.
    fn new(ending: Ending, knowledge: &Knowledge) -> Self {
        let [constraints, uncertain] =
            [Layer::Sure, Layer::Wary].map(|layer| knowledge.constraints(layer));
        let (presumed, answers, rules, overruled, overruled_rules) = Default::default();
        Self {
            ending,
            constraints,
            uncertain,
            presumed,
            risk: None,
            answers,
            rules,
            overruled,
            overruled_rules,
        }
    }
}

/// A constraint, spelled out.
pub fn stated(bias: &Bias, Constraint { relation, scope }: Constraint) -> Stated {
    Stated { relation: bias.relation(relation).text().to_owned(), scope }
}
