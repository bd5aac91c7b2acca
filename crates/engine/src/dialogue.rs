//! The dialogue that both halves share: an oracle behind a journal, and a learner that runs again
//! whenever an answer is changed.

use std::cell::RefCell;

use querent_ontology::{Names, ShortNames};
use querent_oracle::{Counted, Halt, Kind, Limited, Oracle};
use querent_plugin::host::Subject;
use querent_plugin::{Assignment, Generator, Reference};

use crate::Error;
use crate::journal::{Format, Journal, Journaled};
use crate::person::{Attendant, Outlook};
use crate::session::{Run, Session};

/// A problem that is solved by asking.
pub trait Dialogue {
    type Learned;

    fn subject(&self) -> Subject<'_>;

    fn names(&self) -> Option<&Names>;

    /// The known solutions.
    fn past(&self) -> &[Assignment] {
        &[]
    }

    fn default_generator(&self) -> &'static str;

    /// The kinds of question that a person is asked by default.
    fn for_people(&self) -> Vec<Kind>;

    /// Fails with what the oracle has to accept.
    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String>;

    /// One run of the learner. With an `outlook` it keeps that up to date.
    fn learn(
        &self,
        session: &Session,
        oracle: &mut dyn Oracle,
        generator: &mut dyn Generator,
        outlook: Option<&RefCell<Outlook>>,
    ) -> Result<Self::Learned, Error>;

    /// How it ended and what was learned, in plain words. `None` if it was halted.
    fn outcome(&self, learned: &Self::Learned) -> Option<(&'static str, Vec<String>)>;
}

pub const FINISHED: &str = "That was the last question.";
pub const CONTRADICTORY: &str =
    "No model agrees with all of these answers. One of them may be a slip.";

impl Session<'_> {
    pub fn converse<D: Dialogue>(
        &self,
        dialogue: &D,
    ) -> Result<(D::Learned, Run, Option<Reference>), Error> {
        let (subject, outlook) = (dialogue.subject(), RefCell::default());
        let format = Format::new(subject.vocabulary, dialogue.names());
        let journal =
            RefCell::new(Journal::open(self.journal.as_deref(), self.is_read_only, format)?);
        let mut kept =
            self.answers.as_ref().filter(|_| self.journal.is_none()).map(RefCell::borrow_mut);
        kept.iter().for_each(|answers| journal.borrow_mut().resume_from(answers));
        let should_stop = || self.limits.check().is_err();
        let attendant = |accepts| {
            self.person.as_ref().map(|person| Attendant {
                person,
                accepts,
                vocabulary: subject.vocabulary,
                names: dialogue.names().map(ShortNames::new),
                journal: &journal,
                outlook: &outlook,
                should_stop: &should_stop,
                past: dialogue.past(),
                grounds: None,
            })
        };
        let (mut person, mut plugin) =
            (attendant(self.person_accepts()?.unwrap_or(dialogue.for_people())), None);
        let mut caller = self
            .caller
            .as_ref()
            .filter(|_| self.config.oracle_name() == "caller")
            .map(RefCell::borrow_mut);
        let (oracle, oracle_used): (&mut dyn Oracle, _) = match (&mut person, &mut caller) {
            (Some(person), _) => (person, self.built_in()),
            (_, Some(caller)) => (&mut ***caller, self.built_in()),
            _ => self.oracle(subject).map(|(oracle, used)| (plugin.insert(oracle) as _, used))?,
        };
        dialogue.check_accepts(&oracle.accepts()).map_err(|cause| self.unsuited_oracle(cause))?;

        let mut counted = Counted::new(oracle);
        let oracle = Limited::new(&mut counted, self.limits.clone());
        let mut oracle = Journaled { journal: &journal, oracle, grounds: None };
        let failed = |halt: Halt| Error::Failed(halt.to_string());
        let (learned, generator_used) = loop {
            let (mut generator, mut used) =
                self.generator(dialogue.default_generator(), subject)?;
            let learned = dialogue.learn(
                self,
                &mut oracle,
                &mut generator,
                self.person.as_ref().map(|_| &outlook),
            )?;
            let outcome = dialogue.outcome(&learned);
            if journal.borrow_mut().restarts(outcome.is_some()).map_err(failed)? {
                continue;
            } else if let Some(((ending, model), mut attendant)) =
                outcome.zip(attendant(Vec::new()))
            {
                outlook.replace(Outlook { left: 0, model });
                attendant.review(ending.into()).map_err(failed)?;
            }
            if !journal.borrow_mut().restarts(false).map_err(failed)? {
                used.figures.extend(generator.figures());
                break (learned, used);
            }
        };
        if let Some(answers) = &mut kept {
            ***answers =
                journal.borrow_mut().entries.drain(..).map(|entry| entry.exchange).collect();
        }
        let mut run = self.finish(&counted, generator_used, oracle_used);
        run.oracle.figures.extend(plugin.iter_mut().flat_map(|plugin| plugin.figures()));
        Ok((learned, run, plugin.and_then(|plugin| plugin.finish())))
    }
}
