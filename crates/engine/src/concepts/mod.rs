//! Runs that learn a concept or a query by asking.

mod report;

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use querent_dl_learning::*;
use querent_ontology::{IndividualId, Signature};
use querent_oracle::{Counted, Halt, Kind, Limited, Oracle};
use querent_plugin::host::Subject;
use querent_settings::Located;
pub use report::{ConceptReport, ConceptVerdict};
use serde::Deserialize;

use crate::config::Config;
use crate::ontology::symbols;
use crate::session::Session;
use crate::{Error, Files, Share, Source};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConceptSpec {
    ontology: Located<Files>,
    #[serde(default)]
    skip_missing_imports: bool,
    #[serde(default)]
    language: Language,
    signature: Option<Vec<Located<String>>>,
    example: Option<Located<String>>,
    axioms: Option<Profile>,
    epsilon: Option<Share>,
    delta: Option<Share>,
    #[serde(default)]
    exhaustive: bool,
}

#[derive(Debug)]
pub struct Concepts {
    files: Vec<PathBuf>,
    background: Background,
    problem: Problem,
    settings: Settings,
}

impl Concepts {
    pub fn new(spec: &ConceptSpec, config: &Config, source: &Source) -> Result<Self, Error> {
        let text = &source.text;
        let settings = settings(spec, config, text).map_err(|mistake| source.error(mistake))?;
        let files = Files(spec.ontology.0.iter().map(|path| source.beside(path)).collect());
        let knowledge = files.read(spec.skip_missing_imports)?;
        let names = &knowledge.names;
        let signature = match &spec.signature {
            None => Signature::of(names),
            Some(given) => symbols(&given.iter().map(|it| it.as_str()).collect_vec(), names)
                .map_err(|(position, cause)| source.error(given[position].mistake(text, cause)))?,
        };
        if signature.size() == 0 {
            return Err(source.error(
                spec.ontology
                    .mistake(text, "there are no classes or object properties to learn with"),
            ));
        }
        let background = Background::new(&knowledge, spec.language, signature, spec.axioms)
            .map_err(|it| files.error(it))?;
        let population = |individuals: &[IndividualId]| {
            Population::new(&knowledge, individuals, &background)
                .map_err(|error| files.error(error))
        };
        let mut problem = Problem::default();
        if let Some(name) = &spec.example {
            let example = names
                .finder()
                .find(name)
                .map_err(|cause| source.error(name.mistake(text, cause)))?;
            problem.example = Some(population(&[example])?.instance(0));
        }
        if settings.guarantee.is_some() {
            problem.population = population(&names.all().collect_vec())?;
        }
        let files = files
            .0
            .iter()
            .map(std::path::absolute)
            .try_collect()
            .map_err(|it| Error::Failed(it.to_string()))?;
        Ok(Self { files, background, problem, settings })
    }

    pub fn run(&self, session: &Session) -> Result<ConceptReport, Error> {
        let (Self { background, settings, .. }, limits) = (self, session.limits.clone());
        let subject = Subject { vocabulary: &Default::default(), ontology: &self.files };
        let default = if settings.learner == Learner::Guided { "halves" } else { "one-by-one" };
        let (mut generator, generator_used) = session.generator(default, subject)?;
        let (mut oracle, oracle_used) = session.oracle(subject)?;
        let accepts = oracle.accepts();
        if !accepts.contains(&Kind::Membership) {
            return Err(session.unsuited_oracle(
                "every learner asks about instances; add `Membership` to `accepts`".into(),
            ));
        }
        let problem = Problem {
            has_equivalence: accepts.contains(&Kind::Equivalence),
            ..self.problem.clone()
        };

        let mut counted = Counted::new(&mut oracle);
        let mut limited = Limited::new(&mut counted, limits.clone());
        let stop = Arc::new(move || limits.check().is_err());
        let learned = learn(
            &problem,
            &mut Teacher::new(background, settings, &mut limited, &mut generator, stop),
        );
        let mut learned = learned.map_err(|cause| {
            Error::BadInput(format!("{}: {cause}", session.source.path.display()))
        })?;
        if let (Ending::Halted(halt @ Halt::Stopped(_)), Err(limit)) =
            (&mut learned.ending, session.limits.check())
        {
            *halt = limit;
        }
        let run = session.finish(&counted, generator_used, oracle_used);
        Ok(ConceptReport::new(background, settings, learned, run, oracle.finish()))
    }
}

fn settings(
    spec: &ConceptSpec,
    config: &Config,
    text: &str,
) -> Result<Settings, querent_settings::Mistake> {
    if let Some(presume) = config.presume.as_ref().filter(|presume| ***presume) {
        return Err(presume.mistake(text, "`presume` is for constraints"));
    } else if let Some(size) = &config.limits.question_size {
        return Err(size.mistake(text, "`question_size` is for constraints"));
    }
    let guarantee = spec.epsilon.or(spec.delta).map(|_| Guarantee {
        epsilon: spec.epsilon.unwrap_or(Share::EPSILON).get(),
        delta: spec.delta.unwrap_or(Share::DELTA).get(),
    });
    Ok(Settings {
        learner: config.learner(text, &Learner::ALL, Learner::name)?,
        guarantee,
        is_exhaustive: spec.exhaustive,
        error_rate: config.error_rate(text)?,
        seed: config.seed(),
    })
}
