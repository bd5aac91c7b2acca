//! Loads plugins, and runs problems. It knows nothing of terminals or pages.
//!
//! A [`Config`] makes an [`Experiment`], and starting that gives a [`Run`]. The run works on a thread of
//! its own. Whoever holds it reads its [`State`], answers, changes an answer or cancels.
//!
//! # Constraints, from values
//!
//! ```
//! use querent_engine::config::{Constraints, DomainSpec, Plugin, Solutions, Variable};
//! use querent_engine::{Answer, Config, Experiment, Kind, Options, Phase, Question, Report};
//!
//! let problem = Constraints {
//!     language: Some(vec!["a != b".into(), "a < b".into()]),
//!     solutions: vec![Solutions::of([("x[0]", 1), ("x[1]", 3), ("x[2]", 4)])],
//!     ..Constraints::new(vec![Variable::new("x", &[3], DomainSpec::Range(1, 4))])
//! };
//! let config = Config { oracle: Some(Plugin::caller()), ..Config::new(problem) };
//! let options = Options { accepts: vec![Kind::Membership, Kind::Partial], ..Options::default() };
//!
//! let run = Experiment::of(config)?.start(options);
//! while let Phase::Asking { turn, question } = run.wait().phase {
//!     let Question::Membership(assignment) = &*question else { unreachable!() };
//!     let mut seen = std::collections::HashSet::new();
//!     let all_differ = assignment.pairs().iter().all(|&(_, value)| seen.insert(value));
//!     run.answer(turn, if all_differ { Answer::Yes } else { Answer::No })?;
//! }
//!
//! let Report::Constraints(report) = run.finish()? else { unreachable!() };
//! assert_eq!(report.model, ["all_different(x)"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A front end for a person
//!
//! With no `oracle` a person is asked. Each state then has a scene to draw.
//!
//! ```
//! use querent_engine::config::{Constraints, DomainSpec, Variable};
//! use querent_engine::scene::Card;
//! use querent_engine::{Answer, Config, Experiment, Options, State};
//!
//! let problem = Constraints::new(vec![Variable::new("x", &[3], DomainSpec::Range(1, 4))]);
//! let run = Experiment::of(Config::new(problem))?.start(Options::default());
//! while let State { phase, scene: Some(scene), .. } = run.wait() {
//!     println!("{}", scene.card.prompt());
//!     // This person accepts every assignment, and has no rules.
//!     let answer = match scene.card {
//!         Card::Assignment { .. } => Answer::Yes,
//!         Card::End { .. } => break,
//!         _ => Answer::No,
//!     };
//!     run.reply(phase.turn().ok_or("it waits for a reply")?, answer.into())?;
//! }
//! assert_eq!(run.finish()?.exit_code(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Concepts, from values
//!
//! One is learned by asking, and one is fitted to examples.
//!
//! ```
//! use querent_engine::config::{Concept, Document, Examples, Fitting, Plugin};
//! use querent_engine::{Answer, Config, Experiment, Options, Phase, Question, Report};
//!
//! let ontology = vec![Document::Text(
//!     "@prefix : <urn:zoo#> .
//!      :bruce a :Shark; :eats :nemo .  :nemo a :Fish .  :lenny a :Shark ."
//!         .into(),
//! )];
//!
//! let problem = Concept { ontology: ontology.clone(), ..Concept::default() };
//! let config = Config { oracle: Some(Plugin::caller()), ..Config::new(problem) };
//! let run = Experiment::of(config)?.start(Options::default());
//! while let Phase::Asking { turn, question } = run.wait().phase {
//!     let Question::Instance(instance) = &*question else { unreachable!() };
//!     let is_shark = instance.classes.contains(&["urn:zoo#Shark".into(), instance.root.clone()]);
//!     run.answer(turn, if is_shark { Answer::Yes } else { Answer::No })?;
//! }
//! let Report::Concept(report) = run.finish()? else { unreachable!() };
//! assert_eq!(report.concept.manchester.as_deref(), Some("Shark"));
//!
//! let problem = Fitting {
//!     ontology,
//!     positive: Some(Examples::Names(vec!["bruce".into()])),
//!     negative: Some(Examples::Names(vec!["lenny".into(), "nemo".into()])),
//!     ..Fitting::default()
//! };
//! let run = Experiment::of(Config::new(problem))?.start(Options::default());
//! let Report::Fitting(report) = run.finish()? else { unreachable!() };
//! assert_eq!(report.concept.dl.as_deref(), Some("∃eats.⊤"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # From RON, in one call
//!
//! ```
//! use querent_engine::{Experiment, Plugins, Report, Source, Status};
//!
//! let config = r#"(
//!     problem: Constraints(
//!         variables: [(name: "x", shape: [3], domain: Range(1, 3))],
//!         language: ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"],
//!     ),
//!     learner: "mquacq2",
//!     oracle: (plugin: "network", options: (target: ["all_different(x)"])),
//! )"#;
//! let experiment = Experiment::new(Source::new("example.ron", config))?;
//! let report = experiment.run(&Plugins::bundled(), Default::default(), |_| {})?;
//! let Report::Constraints(report) = report else { unreachable!() };
//! assert_eq!(report.status, Status::Converged);
//! assert_eq!(report.model, ["all_different(x)"]);
//! # Ok::<(), querent_engine::Error>(())
//! ```

mod concepts;
mod constraints;
mod contract;
mod declare;
mod dialogue;
mod error;
mod experiment;
mod fitting;
mod job;
mod knowledge;
mod plugins;
mod problem;
mod reading;
mod report;
mod rivals;
mod run;
mod session;
mod shared;
mod state;
mod summary;

pub use concepts::{ConceptReport, ConceptVerdict, Labelled};
pub use constraints::{Conflict, ConstraintsReport, Overruled, Verdict};
pub use contract::{Finding, small_problem, test_plugin};
pub use error::Error;
pub use experiment::{Conditions, Experiment};
pub use fitting::{Contender, FitReport, Guarantee, Misclassified, Others, Validation};
pub use knowledge::{
    Catalogue, Census, Counted, Individual, Instances, Match, Membership, Notations, Ontology,
    Survey, unused_axioms,
};
pub use plugins::{Found, Origin, PluginUsed, Plugins};
pub use querent_config::{self as config, Config, ConfigError, FileError, Interface, Source};
pub use querent_fitting::{Confusion, Status as FitStatus, pac};
pub use querent_journal::{Entry, JournalError};
pub use querent_model::{self as model, Example, Explanation, Format, Inspection, Model};
pub use querent_ontology::{Among, Incomplete, Inconsistent, ReadError, Reason, Stop, never_stop};
pub use querent_oracle::{
    Answer, Exchange, Grounds, Halt, Instance, Kind, Oracle, Quantities, Question, Response,
    Revision, Rule, Stated, Tally, Wished,
};
pub use querent_plugin::host::{Description, Role, SOURCE as SDK_SOURCE, VERSION as INTERFACE};
pub use querent_vocabulary::{Assignment, Interval, Quantity, VarId, Vocabulary};
pub use querent_wording::scene;
pub use reading::Reading;
pub use report::{Report, export};
pub use rivals::{Difference, Rival};
pub use run::Run;
pub use session::Options;
pub use state::{Phase, Progress, Refusal, State, Turn};
pub use summary::{Interview, Status, Summary};
