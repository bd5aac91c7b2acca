//! Learns a constraint network by asking questions.
//!
//! A learner sees an [`Oracle`] and a [`Generator`], and nothing of who is behind them.

mod asking;
mod audit;
mod classic;
mod collapse;
mod halving;
mod inquiry;
mod knowledge;
mod settings;

pub use collapse::Collapse;
pub use inquiry::Fact;
pub use settings::{FindC, FindScope, Learner, Settings};

use querent_generator::Generator;
use querent_oracle::{Answer, Halt, Oracle, Stated};
use querent_vocabulary::{Assignment, Bias, Constraint, Network, Vocabulary};

use inquiry::{Inquiry, Stop};
use knowledge::Layer;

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
    /// The answers prove the model, if the language can express the target.
    Converged,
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
}

/// How far a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The questions so far.
    pub questions: u64,
    /// The scopes about which all is known.
    pub settled: usize,
    /// All scopes.
    pub scopes: usize,
}

/// Hears of a run's progress, and may stop it.
pub type Watch<'a> = dyn FnMut(Progress) -> Result<(), Halt> + 'a;

/// Runs a learner to its end.
pub fn acquire(
    problem: &Problem,
    settings: &Settings,
    oracle: &mut dyn Oracle,
    generator: &mut dyn Generator,
    mut watch: impl FnMut(Progress) -> Result<(), Halt>,
) -> Learned {
    let mut inquiry = Inquiry::new(problem, settings, oracle, &mut watch);
    inquiry.dismiss_known();
    let ending = match classic::learn(&mut inquiry, settings, generator) {
        Ok(()) => Ending::Converged,
        Err(Stop::Halt(halt)) => Ending::Halted(halt),
        Err(Stop::Contradiction) => return collapsed(&mut inquiry),
    };
    let [constraints, uncertain] =
        [Layer::Sure, Layer::Wary].map(|layer| inquiry.knowledge.constraints(layer));
    Learned { ending, constraints, uncertain }
}

fn collapsed(inquiry: &mut Inquiry) -> Learned {
    let problem = inquiry.knowledge.problem;
    let Some(mut rejected) = collapse::unexplained(problem, &inquiry.facts) else {
        let reason = "the \"I don't know\" answers do not come from a gap in knowledge, as \
                      `mquacq2-om2` assumes; `guided` and `mquacq2-om1` take random ones";
        let constraints = inquiry.knowledge.constraints(Layer::Sure);
        return Learned {
            ending: Ending::Halted(Halt::Stopped(reason.into())),
            constraints,
            uncertain: Vec::new(),
        };
    };
    // If the oracle halts on the way, the smallest "no" so far will do.
    collapse::shrink(&rejected, |part| Ok(inquiry.ask(part)? == Answer::No)).ok();
    let constraints = collapse::sound_part(inquiry);
    rejected = collapse::unexplained(problem, &inquiry.facts).unwrap_or(rejected);
    let accepted = collapse::contradicting(problem, &inquiry.facts, &rejected);
    Learned {
        ending: Ending::Collapsed(Collapse { rejected, accepted }),
        constraints,
        uncertain: Vec::new(),
    }
}

/// A constraint, spelled out.
pub fn stated(bias: &Bias, Constraint { relation, scope }: Constraint) -> Stated {
    Stated { relation: bias.relation(relation).text().to_owned(), scope }
}
