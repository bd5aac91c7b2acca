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
use querent_vocabulary::Network;
use serde::Deserialize;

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

    fn start(
        options: Options,
        Setup { vocabulary, options: text, seed, .. }: Setup,
    ) -> Result<Self, Mistake> {
        let read = |statements: &[Located<String>]| {
            let mut network = Network::new(&vocabulary);
            for statement in statements {
                network
                    .add(&vocabulary, statement)
                    .map_err(|mistake| statement.relocate(&text, mistake))?;
            }
            Ok::<_, Mistake>(network)
        };
        let (target, unsure) = (read(&options.target)?, read(&options.unsure)?);
        let default = if unsure.is_empty() { Manner::Exact } else { Manner::Ignorant };
        let manner = Manner::checked(options.teacher, &text)?.unwrap_or(default);
        let (sure, unsure) = match manner {
            Manner::Ignorant => (target.without(&vocabulary, &unsure), unsure),
            _ => (target, Network::new(&vocabulary)),
        };
        let accepts = options.accepts.unwrap_or(vec![Kind::Membership, Kind::Partial]);
        Ok(Self {
            vocabulary,
            sure,
            unsure,
            accepts,
            flaws: Flaws::new(manner, seed),
            limits: None,
            grounds: None,
        })
    }

    fn reference(&self) -> Option<Reference> {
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
        let truth = match question {
            Question::Membership(assignment) if self.sure.rejects(&self.vocabulary, assignment) => {
                Answer::No
            }
            Question::Membership(assignment)
                if self.unsure.rejects(&self.vocabulary, assignment) =>
            {
                Answer::Unknown
            }
            Question::Membership(_) => Answer::Yes,
            Question::Rule(rule) => rules::judge(&self.vocabulary, &self.sure, &self.unsure, rule)?,
            Question::Bound(asked) => {
                let own =
                    self.limits.get_or_insert_with(|| Limits::new(&self.vocabulary, &self.sure));
                let limits: Vec<_> =
                    asked.quantities.iter().map(|it| own.of(&self.vocabulary, it)).collect();
                if limits.iter().all(|limits| limits.is_open()) {
                    // A slip forgets a rule. It does not make one up.
                    return Ok(Answer::No);
                }
                self.grounds = Some(Grounds::Limits(limits));
                Answer::Yes
            }
            _ => Answer::Unknown,
        };
        let answer = self.flaws.distort(question, truth);
        self.grounds.take_if(|_| answer != Answer::Yes);
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
