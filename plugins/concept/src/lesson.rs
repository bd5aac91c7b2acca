//! What the teacher knows: the ontology, the target, and where its counterexamples come from.

use std::collections::HashSet;

use querent_dl_learning::{Background, Language, Population};
use querent_ontology::{
    Document, Graph, KnowledgeBase, MissingImports, ReadError, ReasonError, Signature, Stop,
};
use querent_plugin::{Halt, Instance, Kind, Located, Mistake, Setup};

use crate::counterexamples::{Counterexamples, Style};
use crate::{query, roll};

pub struct Lesson {
    background: Background,
    target: Graph,
    counterexamples: Counterexamples,
    stop: Stop,
}

/// Why there is no lesson.
pub enum LoadError {
    Stopped,
    Mistake(Mistake),
}

/// What a teacher has prepared, for the kinds of question that it accepts.
#[derive(Default)]
pub struct Prepared {
    pub lesson: Option<Lesson>,
    /// The IRIs of the things that belong.
    pub members: HashSet<String>,
}

impl Prepared {
    /// Whatever is wrong with the ontology is reported at `target`, since no option names it.
    pub fn load(
        target: &Located<String>,
        style: Style,
        accepts: &[Kind],
        setup: &Setup,
    ) -> Result<Self, LoadError> {
        let stop = &setup.should_stop;
        let failed = |cause: String| LoadError::Mistake(target.mistake(&setup.options, cause));
        let unread = |error| match error {
            ReadError::Stopped => LoadError::Stopped,
            other => failed(other.to_string()),
        };
        let unreasoned = |error| match error {
            ReasonError::Stopped => LoadError::Stopped,
            ReasonError::Inconsistent(clash) => failed(clash.to_string()),
        };
        let misspelled = |mistake| LoadError::Mistake(target.relocate(&setup.options, mistake));
        if setup.ontology.is_empty() {
            return Err(failed("this teacher is for `Concept` problems".into()));
        }

        let documents: Vec<_> = setup.ontology.iter().cloned().map(Document::File).collect();
        let knowledge =
            KnowledgeBase::read(&documents, MissingImports::Skip, stop).map_err(unread)?;
        let mut prepared = Self::default();
        if accepts.contains(&Kind::Label) {
            let concept = knowledge.names.parse(target).map_err(misspelled)?;
            prepared.members = roll::members(&knowledge, &concept, stop).map_err(unreasoned)?;
        }
        if accepts != [Kind::Label] {
            let query = query::parse(target, &knowledge.names).map_err(misspelled)?;
            prepared.lesson =
                Some(Lesson::new(&knowledge, query, style, setup).map_err(unreasoned)?);
        }
        Ok(prepared)
    }
}

impl Lesson {
    fn new(
        knowledge: &KnowledgeBase,
        target: Graph,
        style: Style,
        setup: &Setup,
    ) -> Result<Self, ReasonError> {
        let stop = &setup.should_stop;
        let signature = Signature::of(&knowledge.names);
        let background = Background::new(knowledge, language_of(&target), signature, None, stop)?;

        let individuals = match style {
            Style::Data => knowledge.names.all().collect(),
            Style::Minimal | Style::Padded => Vec::new(),
        };
        let population = Population::new(knowledge, &individuals, &background, stop)?;
        let counterexamples = Counterexamples::new(style, population, setup.seed);
        Ok(Self { background, target, counterexamples, stop: stop.clone() })
    }

    pub fn target(&self) -> Instance {
        self.background.names.spell(&self.target)
    }

    /// Whether the root of `instance` is an answer to the target.
    pub fn is_positive(&self, instance: &Instance) -> Result<bool, Halt> {
        self.background.heed(&self.stop);
        let is_positive = self.background.entails(&self.graph(instance)?, &self.target);
        self.unless_stopped(is_positive)
    }

    /// `None` if `hypothesis` is equivalent to the target.
    pub fn counterexample(&mut self, hypothesis: &Instance) -> Result<Option<Instance>, Halt> {
        let hypothesis = self.graph(hypothesis)?;
        self.background.heed(&self.stop);
        let found = self.counterexamples.find(&self.background, &self.target, &hypothesis);
        self.unless_stopped(found.map(|instance| self.background.names.spell(&instance)))
    }

    /// What was worked out while the reasoning was cut short is void.
    fn unless_stopped<T>(&self, answer: T) -> Result<T, Halt> {
        if self.background.is_stopped() {
            return Err(Halt::Stopped("stopped while the teacher was thinking".into()));
        }
        Ok(answer)
    }

    fn graph(&self, instance: &Instance) -> Result<Graph, Halt> {
        let graph = self.background.names.graph(instance);
        graph.map_err(|iri| Halt::Failed(format!("<{iri}> is unknown")))
    }
}

/// The smallest one that has `target`.
fn language_of(target: &Graph) -> Language {
    let mut concepts = [Language::EL, Language::ELI].into_iter();
    concepts.find(|language| language.contains(target)).unwrap_or(Language::CQ)
}
