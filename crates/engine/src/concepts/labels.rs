//! A concept that is taught by labels on real things, and its learner.

use std::sync::Arc;

use itertools::Itertools;
use querent_config::{Concept, ConceptLanguage, ConfigError, Document};
use querent_journal::{Entry, Subject};
use querent_labelling::{self as labelling, Label, Language, Learned, Settings, Standing, Teacher};
use querent_ontology::{Among, ClassId, KnowledgeBase, Node, PropertyId, RoleId, Stop};
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question};
use querent_plugin::Generator;
use querent_wording::scene::{Ending, Presenter};

use super::instances::{iris, signature};
use super::labelled::{self, in_words};
use super::report::ConceptReport;
use super::roll::{Roll, Symbols};
use crate::dialogue::{Asker, Conversation};
use crate::error::Error;
use crate::knowledge::Ontology;
use crate::session::{Monitor, Session};
use crate::shared::Outlook;

/// So many members are named beside a question, and so many at the end.
const NAMED_MEANWHILE: usize = 8;
const NAMED_AT_END: usize = 60;

pub struct Labels {
    documents: Vec<Document>,
    roll: Arc<Roll>,
    language: ConceptLanguage,
    symbols: usize,
    /// From the config.
    given: Vec<Label>,
    settings: Settings,
}

/// The oracle, as the learner sees it.
struct Labeller<'a> {
    roll: &'a Roll,
    oracle: &'a mut dyn Oracle,
    monitor: &'a Monitor,
}

impl Labels {
    pub fn new(
        spec: &Concept,
        language: Language,
        among: Among,
        ontology: Ontology,
        knowledge: KnowledgeBase,
        session: &Session,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let config = &session.job.config;
        let names = &knowledge.names;
        let finder = names.finder::<PropertyId>();
        let named =
            |listed: &[String]| listed.iter().flat_map(|it| finder.matches(it)).collect_vec();
        let mut properties = spec.signature.as_deref().map_or_else(|| names.all().collect(), named);
        let excluded = named(&spec.exclude);
        properties.retain(|property| !excluded.contains(property));
        let symbols = Symbols { signature: signature(spec, names)?, properties };
        let language = if among == Among::Classes { language.among_classes() } else { language };
        let roll = Roll::new(knowledge, among, language, &symbols, stop)
            .map_err(|error| ontology.reasoning_error(error))?;
        if roll.things.is_empty() {
            let cause = match among {
                Among::Individuals => "it has no individuals to label; try `among: Classes`",
                Among::Classes => "it has no classes to label",
            };
            return Err(ontology.error(cause));
        }

        Ok(Self {
            documents: ontology.documents,
            language: spec.language,
            symbols: symbols.signature.size(),
            given: given(spec, &roll)?,
            roll: roll.into(),
            settings: Settings {
                error_rate: config.error_rate()?,
                seed: config.seed(),
                spot_checks: session.job.respondent.is_person(),
            },
        })
    }

    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![("symbols", self.symbols), ("things to label", self.roll.things.len())]
    }

    pub fn report(&self, conversation: Conversation<Learned>) -> ConceptReport {
        let caveats = self.caveats(&conversation.learned, &conversation.answers);
        labelled::report(&self.roll, self.language, self.symbols, caveats, conversation)
    }

    fn goes_against_config(&self, label: &Label) -> bool {
        let is_opposite =
            |own: &Label| own.thing == label.thing && own.belongs == label.belongs.map(|it| !it);
        self.given.iter().any(is_opposite)
    }

    fn caveats(&self, learned: &Learned, answers: &[Entry]) -> Vec<String> {
        let labels = answers.iter().filter_map(|entry| self.label(&entry.exchange));
        let overruled =
            labels.filter(|it| self.goes_against_config(it)).map(|it| it.thing).unique();
        let said = |thing| {
            let name = self.roll.name_of(self.roll.at(thing));
            format!("The config lists {name}, which counts over your answer about it.")
        };
        [labelled::caveats(&self.roll, learned), overruled.map(said).collect()].concat()
    }

    /// `None` if it is no label, or its thing has gone from the data.
    fn label(&self, Exchange { question, answer, grounds }: &Exchange) -> Option<Label> {
        let Question::Label(iri) = question else { return None };
        Some(Label {
            thing: self.roll.node(iri)?,
            belongs: belongs(*answer),
            is_volunteered: *grounds == Some(Grounds::Volunteered),
        })
    }
}

impl Asker for Labels {
    type Learned = Learned;

    const FOR_PEOPLE: &[Kind] = &[Kind::Label];

    fn learner(&self) -> &'static str {
        "guided"
    }

    fn default_generator(&self) -> Option<&'static str> {
        None
    }

    fn ontology(&self) -> &[Document] {
        &self.documents
    }

    fn subject(&self) -> Subject {
        let names = self.roll.names();
        Subject {
            classes: iris::<ClassId>(names),
            roles: iris::<RoleId>(names),
            ..Subject::default()
        }
    }

    fn presenter(&self, _: &[Kind]) -> Presenter {
        Presenter { things: Some(self.roll.clone()), ..Presenter::default() }
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String> {
        if accepts.contains(&Kind::Label) {
            return Ok(());
        }
        Err("this problem is taught by labels on real things; add `Label` to `accepts`".into())
    }

    fn learn(
        &self,
        oracle: &mut dyn Oracle,
        _: &mut dyn Generator,
        monitor: &Monitor,
    ) -> Result<Learned, Error> {
        let mut given = self.given.clone();
        let earlier =
            oracle.earlier().iter().filter_map(|exchange| self.label(exchange)).collect_vec();
        given.extend(earlier.into_iter().filter(|label| !self.goes_against_config(label)));
        let mut labeller = Labeller { roll: &self.roll, oracle, monitor };
        Ok(labelling::learn(&self.roll.universe, &given, self.settings, &mut labeller))
    }

    fn ending(learned: &Learned) -> Result<Ending, Halt> {
        match &learned.ending {
            labelling::Ending::Settled => Ok(Ending::Finished),
            labelling::Ending::Unexplained => {
                Err(Halt::Stopped("no concept was found that agrees with all the labels".into()))
            }
            labelling::Ending::NoMember => Err(Halt::Stopped(
                "nothing so far belongs; name one that does, as the `example`".into(),
            )),
            labelling::Ending::Halted(halt) => Err(halt.clone()),
        }
    }

    fn outlook(&self, learned: &Learned, answers: &[Entry]) -> Outlook {
        let best = learned.candidates.first();
        let words = best.map_or(Vec::new(), |best| in_words(&self.roll, best, NAMED_AT_END));
        Outlook::in_words(words, self.caveats(learned, answers))
    }
}

impl Teacher for Labeller<'_> {
    fn label(
        &mut self,
        thing: Node,
        is_check: bool,
        standing: &Standing,
    ) -> Result<Option<bool>, Halt> {
        self.monitor.check()?;
        self.roll.focus_on(&standing.at_stake);
        self.monitor.show(standing.left, || {
            standing
                .best
                .as_ref()
                .map_or(Vec::new(), |best| in_words(self.roll, best, NAMED_MEANWHILE))
        });
        let question = Question::Label(self.roll.at(thing).iri(self.roll.names()).to_owned());
        let answer = if is_check {
            self.oracle.ask_again(&question)?
        } else {
            self.oracle.ask(&question)?
        };
        Ok(belongs(answer))
    }
}

fn belongs(answer: Answer) -> Option<bool> {
    (answer != Answer::Unknown).then_some(answer == Answer::Yes)
}

/// The labels that the config gives.
fn given(spec: &Concept, roll: &Roll) -> Result<Vec<Label>, ConfigError> {
    let listed = |field: &str, names: &[String], belongs: bool| {
        let all = names.iter().enumerate();
        all.map(|(at, name)| (format!("problem.{field}[{at}]"), name.clone(), belongs))
            .collect_vec()
    };
    let first = spec.example.iter().map(|name| ("problem.example".to_owned(), name.clone(), true));
    let all = first.chain(listed("examples", &spec.examples, true)).chain(listed(
        "counterexamples",
        &spec.counterexamples,
        false,
    ));

    let mut labels: Vec<Label> = Vec::new();
    for (field, name, belongs) in all {
        let (_, thing) = roll.find_node(&name).map_err(|cause| ConfigError::new(&field, cause))?;
        if labels.iter().any(|other| other.thing == thing && other.belongs != Some(belongs)) {
            return Err(ConfigError::new(field, format!("`{name}` is also an example")));
        }
        labels.push(Label { thing, belongs: Some(belongs), is_volunteered: true });
    }
    Ok(labels)
}
