//! `concept`: a simulated teacher with a target concept or query.
//!
//! ```
//! use querent_plugin::host::{Launch, Module, Subject};
//! use querent_plugin::{Answer, Instance, Oracle, Question};
//!
//! let ontology = tempfile::NamedTempFile::new()?;
//! std::fs::write(&ontology, "Ontology(SubClassOf(<urn:zoo#Trout> <urn:zoo#Fish>))")?;
//! let mut teacher = Module::oracle::<querent_concept::Teacher>().start_oracle(Launch {
//!     name: "concept",
//!     subject: Subject { vocabulary: &Default::default(), ontology: &[ontology.path().into()] },
//!     options: r#"(target: "Fish")"#,
//!     folder: ".".as_ref(),
//!     seed: 1,
//!     limits: &Default::default(),
//! })?;
//! let classes = vec![["urn:zoo#Trout".into(), "x".into()]];
//! let trout = Instance { root: "x".into(), classes, roles: Vec::new() };
//! assert_eq!(teacher.ask(&Question::Instance(trout))?, Answer::Yes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counterexamples;
mod lesson;
mod query;
mod roll;

use querent_network::{Flaws, Manner};
use querent_plugin::*;
use serde::Deserialize;

use counterexamples::Style;
use lesson::{LoadError, Prepared};

/// The options of [`Teacher`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    target: Located<String>,
    #[serde(default)]
    counterexamples: Style,
    teacher: Option<Located<Manner>>,
    accepts: Option<Vec<Kind>>,
}

/// Answers from a target.
pub struct Teacher {
    /// `None` if the run was stopped while the ontology was loading. Then it halts at any question.
    prepared: Option<Prepared>,
    accepts: Vec<Kind>,
    flaws: Flaws,
    grounds: Option<Grounds>,
}

impl Plugin for Teacher {
    const ABOUT: &str = "A simulated teacher with a target concept or query";
    const OPTIONS: &[(&str, &str)] = &[
        ("target", "a concept in Manchester syntax, or a query such as \"?- eats(x, y), Fish(y)\""),
        ("counterexamples", "Minimal, Padded (the default), or from the knowledge base's Data"),
        ("teacher", "Exact, Fallible(share) or Careless(share)"),
        ("accepts", "kinds of question; [Membership, Equivalence] by default, or [Label]"),
    ];
    type Options = Options;

    fn start(options: Options, setup: Setup) -> Result<Self, Mistake> {
        let accepts = options.accepts.unwrap_or(vec![Kind::Membership, Kind::Equivalence]);
        let prepared =
            match Prepared::load(&options.target, options.counterexamples, &accepts, &setup) {
                Ok(prepared) => Some(prepared),
                Err(LoadError::Stopped) => None,
                Err(LoadError::Mistake(mistake)) => return Err(mistake),
            };
        let manner = Manner::checked(options.teacher, &setup.options)?.unwrap_or(Manner::Exact);
        Ok(Self { prepared, accepts, flaws: Flaws::new(manner, setup.seed), grounds: None })
    }

    fn reference(&self) -> Option<Reference> {
        let Prepared { lesson, members } = self.prepared.as_ref()?;
        Some(match lesson {
            Some(lesson) => Reference::Concept(lesson.target()),
            None => Reference::Members(members.iter().cloned().collect()),
        })
    }
}

impl Oracle for Teacher {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let Some(Prepared { lesson, members }) = &mut self.prepared else {
            return Err(Halt::Stopped("stopped while the ontology was loading".into()));
        };
        let answer = |is_yes| if is_yes { Answer::Yes } else { Answer::No };
        Ok(match (question, lesson) {
            (Question::Label(iri), _) => {
                self.flaws.distort(question, answer(members.contains(iri)))
            }
            (Question::Instance(instance), Some(lesson)) => {
                self.flaws.distort(question, answer(lesson.is_positive(instance)?))
            }
            (Question::Equivalence(hypothesis), Some(lesson)) => {
                self.grounds = lesson.counterexample(hypothesis)?.map(Grounds::Counterexample);
                answer(self.grounds.is_none())
            }
            _ => Answer::Unknown,
        })
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
