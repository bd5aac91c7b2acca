//! `network`: a simulated teacher with a target network.
//!
//! ```
//! use querent_plugin::host::{Launch, Module, Subject};
//! use querent_plugin::{Answer, Oracle, Question, Vocabulary};
//! use querent_vocabulary::{Declaration, DomainSpec};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[2], DomainSpec::Range(1, 3)))?;
//! let mut teacher = Module::oracle::<querent_network::Teacher>().start_oracle(Launch {
//!     name: "network",
//!     subject: Subject { vocabulary: &vocabulary, ontology: &[] },
//!     options: r#"(target: ["x[0] < x[1]"])"#,
//!     folder: ".".as_ref(),
//!     seed: 1,
//!     limits: &Default::default(),
//! })?;
//! let question = Question::Membership(vocabulary.variables().zip([3, 1]).collect());
//! assert_eq!(teacher.ask(&question)?, Answer::No);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flaws;
mod limits;
mod rules;

pub use flaws::{Flaws, Manner};
use limits::Limits;
use querent_plugin::*;
use querent_vocabulary::{Network, Unfinished};
use serde::Deserialize;

/// Loading heeds a stop only after so many polls, a fraction of a second. So a run that is stopped
/// at once is still compared with a target of any ordinary size.
const POLLS_BEFORE_A_STOP: usize = 64;

/// The options of [`Teacher`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    target: Vec<Located<String>>,
    #[serde(default)]
    unsure: Vec<Located<String>>,
    teacher: Option<Located<Manner>>,
    accepts: Option<Vec<Kind>>,
}

/// Answers from a target network.
#[derive(Debug)]
pub struct Teacher {
    vocabulary: Vocabulary,
    sure: Network,
    unsure: Network,
    accepts: Vec<Kind>,
    flaws: Flaws,
    /// Its bounds, once it has been asked about one.
    limits: Option<Limits>,
    grounds: Option<Grounds>,
    /// Whether the run was stopped before the target was read. Then it knows nothing.
    is_unloaded: bool,
}

impl Plugin for Teacher {
    const ABOUT: &str = "A simulated teacher with a target network";
    const OPTIONS: &[(&str, &str)] = &[
        ("target", "the constraints, written as in `known`"),
        ("unsure", "constraints, in the target or not, that an Ignorant teacher is unsure of"),
        (
            "teacher",
            "Exact, Fallible(share), Ignorant or Careless(share); Ignorant if there is `unsure`",
        ),
        ("accepts", "kinds of question; [Membership, Partial] by default"),
    ];
    type Options = Options;

    fn start(options: Options, setup: Setup) -> Result<Self, Mistake> {
        let polls = std::cell::Cell::new(0);
        let stop =
            || polls.replace(polls.get() + 1) >= POLLS_BEFORE_A_STOP && (setup.should_stop)();
        let target = read(&options.target, &setup, &stop)?;
        let unsure = read(&options.unsure, &setup, &stop)?;
        let is_unloaded = target.is_none() || unsure.is_none();

        let nothing = || Network::new(&setup.vocabulary);
        let mut sure = target.unwrap_or_else(nothing);
        let mut unsure = unsure.unwrap_or_else(nothing);
        let default = if unsure.is_empty() { Manner::Exact } else { Manner::Ignorant };
        let manner = Manner::checked(options.teacher, &setup.options)?.unwrap_or(default);
        if manner == Manner::Ignorant {
            sure = sure.without(&setup.vocabulary, &unsure);
        } else {
            unsure = nothing();
        }
        Ok(Self {
            vocabulary: setup.vocabulary,
            sure,
            unsure,
            accepts: options.accepts.unwrap_or(vec![Kind::Membership, Kind::Partial]),
            flaws: Flaws::new(manner, setup.seed),
            limits: None,
            grounds: None,
            is_unloaded,
        })
    }

    fn reference(&self) -> Option<Reference> {
        if self.is_unloaded {
            return None;
        }
        let statement =
            |ground| querent_rules::Rule::of(&self.vocabulary, ground).statement(&self.vocabulary);
        Some(Reference::Network {
            sure: self.sure.grounds().map(statement).collect(),
            unsure: self.unsure.grounds().map(statement).collect(),
        })
    }
}

impl Oracle for Teacher {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        if self.is_unloaded {
            return Err(Halt::Stopped("the target was not loaded".into()));
        }
        let truth = match question {
            Question::Membership(assignment) => self.judge(assignment),
            Question::Rule(rule) => rules::judge(&self.vocabulary, &self.sure, &self.unsure, rule)?,
            Question::Bound(asked) => {
                let limits = self.limits_of(asked);
                // A slip forgets a rule. It does not make one up.
                if limits.iter().all(|limits| limits.is_open()) {
                    return Ok(Answer::No);
                }
                self.grounds = Some(Grounds::Limits(limits));
                Answer::Yes
            }
            _ => Answer::Unknown,
        };
        let answer = self.flaws.distort(question, truth);
        if answer != Answer::Yes {
            self.grounds = None;
        }
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}

impl Teacher {
    fn judge(&self, assignment: &Assignment) -> Answer {
        if self.sure.rejects(&self.vocabulary, assignment) {
            Answer::No
        } else if self.unsure.rejects(&self.vocabulary, assignment) {
            Answer::Unknown
        } else {
            Answer::Yes
        }
    }

    fn limits_of(&mut self, asked: &Quantities) -> Vec<Interval> {
        let limits = self.limits.get_or_insert_with(|| Limits::new(&self.vocabulary, &self.sure));
        asked.quantities.iter().map(|quantity| limits.of(&self.vocabulary, quantity)).collect()
    }
}

/// The network of `statements`, or `None` if it was stopped.
fn read(
    statements: &[Located<String>],
    setup: &Setup,
    stop: &dyn Fn() -> bool,
) -> Result<Option<Network>, Mistake> {
    let mut network = Network::new(&setup.vocabulary);
    for statement in statements {
        match network.add_until(&setup.vocabulary, statement, stop) {
            Ok(()) => {}
            Err(Unfinished::Stopped) => return Ok(None),
            Err(Unfinished::Refused(mistake)) => {
                return Err(statement.relocate(&setup.options, mistake));
            }
        }
    }
    Ok(Some(network))
}
