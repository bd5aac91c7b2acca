//! Whether a concept is taught by labels on real things, or by invented instances.

use querent_config::{Among, Concept, ConfigError, Respondent, Suits};
use querent_ontology::{IndividualId, Names, Stop};
use querent_oracle::{Kind, Oracle};
use querent_plugin::host::RunningOracle;

use super::instances::Concepts;
use super::labels::Labels;
use super::report::ConceptReport;
use crate::dialogue::converse;
use crate::error::Error;
use crate::knowledge::Ontology;
use crate::plugins::{Launcher, PluginUsed};
use crate::session::Session;

/// A loaded problem of a concept.
pub struct Taught<'a> {
    pub way: Way,
    /// A plugin that had to be started, to learn what it accepts.
    started: Option<Started<'a>>,
}

pub enum Way {
    Instances(Box<Concepts>),
    Labels(Box<Labels>),
}

struct Started<'a> {
    oracle: RunningOracle,
    used: PluginUsed,
    /// It keeps the files that the oracle may still read.
    launcher: Launcher<'a>,
}

impl<'a> Taught<'a> {
    pub fn new(spec: &Concept, session: &'a Session, stop: &Stop) -> Result<Self, Error> {
        let ontology = session.job.ontology_of(spec);
        let knowledge = ontology.read(stop)?;
        let among = spec.among.unwrap_or_else(|| likeliest_among(spec, &knowledge.names));

        let mut started = None;
        let by_labels = match spec.suits(&session.job.config)? {
            Suits::Labels(_) => true,
            Suits::Instances(field) if accepts(session, None) == Some(vec![Kind::Label]) => {
                let cause = "this is for invented instances, but the oracle takes only labels";
                return Err(ConfigError::new(field, cause).into());
            }
            Suits::Instances(_) => false,
            Suits::Both => {
                started = Started::new(session, &ontology);
                let has_things = among == Among::Classes || has_individuals(&knowledge.names);
                prefers_labels(session, accepts(session, started.as_ref()), has_things)
            }
        };

        let way = match (by_labels, spec.language.for_labels(), spec.language.for_instances()) {
            (true, Some(language), _) => {
                let labels = Labels::new(spec, language, among, ontology, knowledge, session, stop);
                Way::Labels(labels?.into())
            }
            (_, _, language) => {
                let language = language.unwrap_or_default();
                Way::Instances(
                    Concepts::new(spec, language, ontology, knowledge, session, stop)?.into(),
                )
            }
        };
        Ok(Self { way, started })
    }

    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        match &self.way {
            Way::Instances(problem) => problem.sizes(),
            Way::Labels(problem) => problem.sizes(),
        }
    }

    pub fn run(self, session: &Session) -> Result<ConceptReport, Error> {
        let (oracle, _launcher) =
            self.started.map(|it| ((it.oracle, it.used), it.launcher)).unzip();
        Ok(match &self.way {
            Way::Instances(problem) => problem.report(converse(session, &**problem, oracle)?),
            Way::Labels(problem) => problem.report(converse(session, &**problem, oracle)?),
        })
    }
}

impl<'a> Started<'a> {
    /// A plugin that does not start is tried again once the problem is prepared, whose errors come first.
    fn new(session: &'a Session, ontology: &Ontology) -> Option<Self> {
        let Respondent::Plugin(plugin) = &session.job.respondent else { return None };
        let limits = session.timed().limits;
        let launcher =
            Launcher::new(&session.job, &session.options.plugins, limits, &ontology.documents)
                .ok()?;
        let (oracle, used) = launcher.oracle(plugin).ok()?;
        Some(Self { oracle, used, launcher })
    }
}

/// `None` for a person who takes whatever suits people, and for a plugin that has not started.
fn accepts(session: &Session, started: Option<&Started>) -> Option<Vec<Kind>> {
    match &session.job.respondent {
        Respondent::Person { accepts, .. } => accepts.clone(),
        Respondent::Plugin(_) => Some(started?.oracle.accepts()),
        Respondent::Caller | Respondent::Nobody => Some(session.options.accepts.clone()),
    }
}

/// Where the oracle leaves the choice, work goes on as it began, and new work takes labels if it can.
fn prefers_labels(session: &Session, accepts: Option<Vec<Kind>>, has_things: bool) -> bool {
    let takes =
        |kind| accepts.as_ref().map_or(session.job.respondent.is_person(), |it| it.contains(&kind));
    if !takes(Kind::Label) || !takes(Kind::Membership) {
        return takes(Kind::Label);
    }
    session.began_with_labels().unwrap_or(has_things)
}

/// With one individual there is nothing to ask.
fn has_individuals(names: &Names) -> bool {
    names.all::<IndividualId>().filter(|&it| !names.iri(it).starts_with("_:")).nth(1).is_some()
}

fn likeliest_among(spec: &Concept, names: &Names) -> Among {
    let names_one = |among, name: &String| !names.thing_finder(among).matches(name).is_empty();
    match spec.example.iter().chain(&spec.examples).next() {
        Some(name) if !names_one(Among::Individuals, name) && names_one(Among::Classes, name) => {
            Among::Classes
        }
        _ => Among::Individuals,
    }
}
