//! Runs that learn a concept or a query by asking.

mod report;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use querent_dl_learning::*;
use querent_ontology::{Graph, IndividualId, Names, ShortNames, Signature};
use querent_oracle::{Halt, Kind, Oracle};
use querent_plugin::host::Subject;
use querent_plugin::{Generator, Vocabulary};
use querent_settings::Located;
pub use report::{ConceptReport, ConceptVerdict};
use serde::Deserialize;

use crate::config::Config;
use crate::dialogue::{CONTRADICTORY, Dialogue, FINISHED};
use crate::ontology::symbols;
use crate::person::{Outlook, picture};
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
    /// Plugins get one for every problem.
    vocabulary: Vocabulary,
    pub background: Background,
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
        let background = Background::new(
            &knowledge,
            spec.language,
            signature,
            spec.axioms,
            &querent_ontology::never_stop(),
        )
        .map_err(|it| files.error(it))?;
        let population = |individuals: &[IndividualId]| {
            Population::new(&knowledge, individuals, &background, &querent_ontology::never_stop())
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
        Ok(Self { files, vocabulary: Vocabulary::default(), background, problem, settings })
    }

    pub fn run(&self, session: &Session) -> Result<ConceptReport, Error> {
        let (mut learned, run, reference) = session.converse(self)?;
        if let (Ending::Halted(halt @ Halt::Stopped(_)), Err(limit)) =
            (&mut learned.ending, session.limits.check())
        {
            *halt = limit;
        }
        Ok(ConceptReport::new(&self.background, &self.settings, learned, run, reference))
    }

    fn in_words(&self, query: Option<&Graph>) -> Vec<String> {
        let names = &self.background.names;
        let spelled = query
            .filter(|query| query.size() > 0)
            .map(|query| names.spell(&self.background.core(query)));
        spelled.map_or(Vec::new(), |query| picture(&query, &ShortNames::new(names)).sentences)
    }
}

impl Dialogue for Concepts {
    type Learned = Learned;

    fn subject(&self) -> Subject<'_> {
        Subject { vocabulary: &self.vocabulary, ontology: &self.files }
    }

    fn names(&self) -> Option<&Names> {
        Some(&self.background.names)
    }

    fn default_generator(&self) -> &'static str {
        if self.settings.learner == Learner::Guided { "halves" } else { "one-by-one" }
    }

    fn for_people(&self) -> Vec<Kind> {
        vec![Kind::Membership]
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String> {
        let cause = "every learner asks about instances; add `Membership` to `accepts`";
        accepts.contains(&Kind::Membership).then_some(()).ok_or(cause.into())
    }

    fn learn(
        &self,
        session: &Session,
        oracle: &mut dyn Oracle,
        generator: &mut dyn Generator,
        outlook: Option<&RefCell<Outlook>>,
    ) -> Result<Learned, Error> {
        let problem = Problem {
            has_equivalence: oracle.accepts().contains(&Kind::Equivalence),
            ..self.problem.clone()
        };
        let limits = session.limits.clone();
        let watch = |query: Option<&Graph>, left| {
            outlook
                .into_iter()
                .for_each(|it| _ = it.replace(Outlook { left, model: self.in_words(query) }));
        };
        let mut teacher = Inquiry::new(
            &self.background,
            &self.settings,
            oracle,
            generator,
            Arc::new(move || limits.check().is_err()),
        );
        teacher.watch = Some(&watch);
        learn(&problem, &mut teacher)
            .map_err(|cause| Error::BadInput(format!("{}: {cause}", session.source.path.display())))
    }

    fn outcome(&self, learned: &Learned) -> Option<(&'static str, Vec<String>)> {
        let ending = match learned.ending {
            Ending::Halted(_) => return None,
            Ending::Collapsed(_) => CONTRADICTORY,
            _ => FINISHED,
        };
        Some((ending, self.in_words(learned.query.as_ref())))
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
