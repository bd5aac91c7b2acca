//! A concept that is taught by invented instances, and its learner.

use std::sync::Arc;

use itertools::Itertools;
use querent_config::{Concept, ConceptLanguage, ConfigError, Document, Share};
use querent_dl_learning::{
    self as dl_learning, Background, Inquiry, Language, Learned, Learner, Plan, Population,
    Problem, Settings,
};
use querent_journal::{Entry, Premises, Subject};
use querent_ontology::{
    ClassId, Entity, Graph, IndividualId, KnowledgeBase, Modules, Names, PropertyId, ROOT, RoleId,
    ShortNames, Signature, Stop,
};
use querent_oracle::{Halt, Kind, Oracle};
use querent_plugin::Generator;
use querent_wording::scene::{Ending, Glossary, Picture, Presenter};

use super::captions::Captions;
use super::report::{ConceptReport, caveats, is_finished};
use crate::dialogue::{Asker, Conversation};
use crate::error::Error;
use crate::knowledge::{Ontology, symbols};
use crate::session::{Monitor, Session};
use crate::shared::Outlook;

pub struct Concepts {
    documents: Vec<Document>,
    knowledge: KnowledgeBase,
    language: ConceptLanguage,
    background: Background,
    problem: Problem,
    settings: Settings,
    /// It is empty unless a person is asked.
    glossary: Glossary,
    /// For a journal on disk.
    premises: Option<Premises>,
}

impl Concepts {
    pub fn new(
        spec: &Concept,
        language: Language,
        ontology: Ontology,
        knowledge: KnowledgeBase,
        session: &Session,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let job = &session.job;
        let mut settings = job.config.concept_settings(spec)?;
        // An old journal may have been finished before a lone "no" was asked again.
        settings.may_skip_closing = session.has_old_journal() && session.lacks_person();
        settings.wants_small_questions = session.wants_small_questions();

        let names = &knowledge.names;
        let background =
            Background::new(&knowledge, language, signature(spec, names)?, spec.axioms, stop)
                .map_err(|error| ontology.reasoning_error(error))?;

        // The config may leave the way open, so that only the journal calls for invented instances.
        let lacks_learner = Plan::choose(&background, &settings, false).is_err();
        if lacks_learner && job.respondent.is_person() && session.began_with_labels() == Some(false)
        {
            let sampled = Concept { epsilon: Some(Share::EPSILON), ..spec.clone() };
            settings.guarantee = job.config.concept_settings(&sampled)?.guarantee;
        }

        let population = |individuals: &[IndividualId]| {
            Population::new(&knowledge, individuals, &background, stop)
                .map_err(|error| ontology.reasoning_error(error))
        };
        let mut problem = Problem::default();
        if let Some(name) = &spec.example {
            let example = names.finder().find(name);
            let example = example.map_err(|cause| ConfigError::new("problem.example", cause))?;
            problem.example = Some(population(&[example])?.instance(0));
        }
        if settings.guarantee.is_some() {
            problem.population = population(&names.all().collect_vec())?;
        } else if settings.keeps_questions_small() && problem.example.is_none() {
            // They only help to find a start, so facts that clash need not end the run.
            problem.population = population(&names.all().collect_vec()).unwrap_or_default();
        }

        let glossary =
            if job.respondent.is_person() { glossary(names) } else { Glossary::default() };
        let mut premises: Option<Premises> = None;
        if session.journal_path().is_some() {
            let modules = Modules::new(&knowledge, stop)?;
            premises = Some(Arc::new(move |instance| modules.digest(instance)));
        }
        Ok(Self {
            documents: ontology.documents,
            knowledge,
            language: spec.language,
            background,
            problem,
            settings,
            glossary,
            premises,
        })
    }

    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        let Signature { classes, roles } = &self.background.signature;
        vec![("classes", classes.len()), ("roles", roles.len())]
    }

    pub fn report(&self, conversation: Conversation<Learned>) -> ConceptReport {
        ConceptReport::new(&self.knowledge, &self.background, self.language, conversation)
    }

    /// Its class expression if it has one, and then its facts by their labels.
    fn describe(&self, query: &Graph) -> Vec<String> {
        let names = &self.background.names;
        let expression =
            query.tree().map(|tree| ShortNames::new(names).manchester(&tree.concept(ROOT)));
        let facts = if query.size() == 0 {
            vec!["Anything is one of them.".into()]
        } else {
            Picture::of(&names.spell(query), &self.glossary).sentences
        };
        expression.into_iter().chain(facts).collect()
    }

    fn so_far(&self, query: Option<&Graph>) -> Vec<String> {
        let known = query.filter(|query| query.size() > 0);
        known.map_or(Vec::new(), |query| self.describe(&self.background.core(query)))
    }
}

impl Asker for Concepts {
    type Learned = Learned;

    const FOR_PEOPLE: &[Kind] = &[Kind::Membership];

    fn learner(&self) -> &'static str {
        self.settings.learner.name()
    }

    fn default_generator(&self) -> Option<&'static str> {
        Some(if self.settings.learner == Learner::Guided { "halves" } else { "one-by-one" })
    }

    fn ontology(&self) -> &[Document] {
        &self.documents
    }

    fn subject(&self) -> Subject {
        let names = &self.background.names;
        Subject {
            classes: iris::<ClassId>(names),
            roles: iris::<RoleId>(names),
            premises: self.premises.clone(),
            has_small_questions: self.settings.wants_small_questions,
            ..Subject::default()
        }
    }

    fn presenter(&self, _: &[Kind]) -> Presenter {
        Presenter { glossary: self.glossary.clone(), ..Presenter::default() }
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String> {
        if accepts.contains(&Kind::Membership) {
            return Ok(());
        }
        Err("this learner asks about instances; add `Membership` to `accepts`".into())
    }

    fn learn(
        &self,
        oracle: &mut dyn Oracle,
        generator: &mut dyn Generator,
        monitor: &Monitor,
    ) -> Result<Learned, Error> {
        let has_equivalence = oracle.accepts().contains(&Kind::Equivalence);
        let problem = Problem { has_equivalence, ..self.problem.clone() };
        let watch = |query: Option<&Graph>, left| monitor.show(left, || self.so_far(query));
        let mut inquiry =
            Inquiry::new(&self.background, &self.settings, oracle, generator, monitor.stop());
        inquiry.watch = Some(&watch);
        dl_learning::learn(&problem, &mut inquiry)
            .map_err(|cause| ConfigError::new("problem", cause).into())
    }

    fn ending(learned: &Learned) -> Result<Ending, Halt> {
        match &learned.ending {
            dl_learning::Ending::Halted(halt) => Err(halt.clone()),
            dl_learning::Ending::Collapsed(_) => Ok(Ending::Contradictory),
            _ => Ok(Ending::Finished),
        }
    }

    fn outlook(&self, learned: &Learned, _: &[Entry]) -> Outlook {
        let words = match &learned.query {
            Some(query) => self.describe(query),
            None if is_finished(&learned.ending) => {
                vec!["owl:Nothing".into(), "Nothing was found to be one of them.".into()]
            }
            None => Vec::new(),
        };
        Outlook::in_words(words, caveats(&self.background, learned))
    }
}

pub fn signature(spec: &Concept, names: &Names) -> Result<Signature, ConfigError> {
    let mut signature = match &spec.signature {
        Some(listed) => symbols("problem.signature", listed, names)?,
        None => Signature::of(names),
    };
    let excluded = symbols("problem.exclude", &spec.exclude, names)?;
    signature.classes.retain(|class| !excluded.classes.contains(class));
    signature.roles.retain(|role| !excluded.roles.contains(role));
    let has_values = spec.language.for_labels().is_some_and(|it| it.has_values())
        && names.count::<PropertyId>() > 0;
    if signature.size() == 0 && !has_values {
        let cause = "there are no classes or object properties to learn with";
        return Err(ConfigError::new("problem.ontology", cause));
    }
    Ok(signature)
}

pub fn iris<E: Entity>(names: &Names) -> Vec<String> {
    names.all::<E>().map(|entity| names.iri(entity).to_owned()).collect()
}

fn glossary(names: &Names) -> Glossary {
    let captions = Captions::of_symbols(names);
    Glossary {
        classes: names.all::<ClassId>().map(|it| (names.iri(it).into(), captions.of(it))).collect(),
        roles: names.all::<RoleId>().map(|it| (names.iri(it).into(), captions.of(it))).collect(),
    }
}
