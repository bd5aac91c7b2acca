//! Learns a constraint network by asking questions.
//!
//! A learner sees an [`Oracle`] and a [`Generator`], and nothing of who is behind them. It knows no
//! English: the `text` of its questions is empty, for a wrapper around the oracle to fill in.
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
//!         let ascends = values.pairs().is_sorted_by(|(_, one), (_, next)| one < next);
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
//! let bias = bias.build()?;
//! let known = Network::new(&vocabulary);
//! let problem = Problem { vocabulary, bias, known, solutions: Vec::new(), earlier: Default::default() };
//!
//! let settings = Settings::new(Learner::Guided);
//! let learned = acquire(&problem, &settings, &mut Ascending, &mut First, |_, _| Ok(()));
//! assert_eq!(learned.ending, Ending::Complete);
//! assert_eq!(learned.confirmed.relations[0].relation, "a < b");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod asking;
mod audit;
mod catalogue;
mod chance;
mod claims;
mod classic;
mod collapse;
mod explore;
mod guided;
mod halving;
mod inquiry;
mod knowledge;
mod landscape;
mod learned;
mod phrasing;
mod problem;
mod progress;
mod second_opinion;
mod settings;
mod slips;
mod stop;

pub use answers::Fact;
pub use claims::{Claims, stated};
pub use learned::{Collapse, Ending, Learned, Untested};
pub use problem::{Earlier, Problem};
pub use progress::{Progress, SoFar, Watch};
pub use settings::{FindC, FindScope, Learner, Settings};

use querent_generator::Generator;
use querent_oracle::{Halt, Oracle};

use inquiry::Inquiry;

/// Runs a learner to its end. All but [`Learner::Guided`] need an oracle that accepts partial questions.
pub fn acquire(
    problem: &Problem,
    settings: &Settings,
    oracle: &mut dyn Oracle,
    generator: &mut dyn Generator,
    mut watch: impl FnMut(Progress, &SoFar) -> Result<(), Halt>,
) -> Learned {
    let inquiry = &mut Inquiry::new(problem, settings, oracle, &mut watch);
    let mut learned = match settings.learner {
        Learner::Guided => guided(inquiry, settings, generator),
        _ => classic::learn(inquiry, settings, generator),
    };
    // A teacher who is asked outright may well repeat what is known.
    for claims in [&mut learned.confirmed, &mut learned.presumed] {
        claims.drop_known(&problem.vocabulary, &problem.known);
    }
    learned.resting_on(&inquiry.answers)
}

/// Learns within the language as far as that goes, and then looks beyond it.
fn guided(inquiry: &mut Inquiry, settings: &Settings, generator: &mut dyn Generator) -> Learned {
    let problem = inquiry.problem;
    if problem.bias.size() == 0 {
        return explore::learn(inquiry, settings);
    }
    let has_open_limits = !problem.earlier.families.is_empty();
    if has_open_limits || settings.grow && inquiry.answers.go_beyond(&problem.bias) {
        return explore::grow(inquiry, settings, &Learned::empty(Ending::Complete));
    }

    let learned = match guided::learn(inquiry, settings, generator) {
        guided::Outcome::Ended(learned) => learned,
        guided::Outcome::Outgrown(believed) => return explore::grow(inquiry, settings, &believed),
    };
    if learned.ending == Ending::Complete && settings.checks {
        explore::close(inquiry, settings, learned)
    } else if settings.grow && !inquiry.has_answers() && !problem.solutions.is_empty() {
        // Nothing could be asked, so all there is to go by is the known solutions.
        Learned { presumed: explore::presume(inquiry), ..learned }
    } else {
        learned
    }
}
