//! Recalling, recording and changing answers, with each step on the disk before it counts.

use std::path::Path;

use querent_oracle::{Exchange, Question, Response, Revision};

use crate::description::Description;
use crate::error::JournalError;
use crate::file::JournalFile;
use crate::header::Header;
use crate::line::{Answered, Line};
use crate::read::{Contents, contents};
use crate::replay::{Entry, Replay};
use crate::subject::Subject;

/// The answers of a run.
#[derive(Default)]
pub struct Journal {
    replay: Replay,
    disk: Option<Disk>,
    /// The number of the answer that the learner got last.
    last_given: u64,
    outdated: usize,
    is_superseded: bool,
}

struct Disk {
    file: JournalFile,
    subject: Subject,
    /// The problem, if the file does not yet say that it has changed.
    news: Option<Description>,
}

/// What a journal has to say to a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recall {
    /// It was answered before.
    Answered(Response),
    /// The oracle has to be asked.
    New,
    /// This pass is out of date, so nothing more is asked in it.
    Superseded,
}

/// What became of one pass of the learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Pass {
    /// Its result rests on the answers as they are.
    Stands,
    /// The learner has to run again, and the answers are ready for that.
    Superseded,
}

impl Pass {
    /// Whether the learner has to run again.
    pub fn is_superseded(self) -> bool {
        self == Self::Superseded
    }
}

impl Journal {
    /// One that is not stored, and starts with these answers, numbered from 1.
    pub fn in_memory(answers: Vec<Exchange>) -> Self {
        let mut replay = Replay::default();
        for (number, exchange) in (1..).zip(answers) {
            replay.push(Entry { number, place: number, exchange });
        }
        replay.rewind();
        Self { replay, ..Self::default() }
    }

    /// Opens or makes a file, which no other run can write to until this is closed or dropped.
    pub fn open(path: &Path, subject: Subject) -> Result<Self, JournalError> {
        let (mut file, bytes) = JournalFile::open(path)?;
        let Contents { replay, length, description, outdated } = contents(path, &bytes, &subject)?;
        file.keep(length);
        let now = Description::of(&subject.vocabulary);
        let news = (!file.is_empty() && now != description).then_some(now);
        Ok(Self { replay, outdated, disk: Some(Disk { file, subject, news }), ..Self::default() })
    }

    /// Starts from the answers in a file, and never changes it.
    pub fn read(path: &Path, subject: &Subject) -> Result<Self, JournalError> {
        let bytes = std::fs::read(path).map_err(|error| JournalError::Unreadable {
            path: path.to_owned(),
            cause: error.to_string(),
        })?;
        let Contents { replay, outdated, .. } = contents(path, &bytes, subject)?;
        Ok(Self { replay, outdated, ..Self::default() })
    }

    /// Lets go of the file. The answers stay in memory.
    pub fn close(&mut self) {
        self.disk = None;
    }

    /// The answers that count, in the order of their questions. A changed one keeps its place.
    pub fn history(&self) -> Vec<&Entry> {
        let mut history: Vec<_> = self.replay.entries().iter().collect();
        history.sort_by_key(|entry| entry.place);
        history
    }

    /// The same in the order in which they were given. A changed one is where it was changed.
    pub fn entries(&self) -> &[Entry] {
        self.replay.entries()
    }

    /// How many stored answers do not count, since a domain, a shape or an axiom that they rest on has
    /// changed. They stay in the file.
    pub fn outdated(&self) -> usize {
        self.outdated
    }

    /// Those that the learner is given at the start of a pass.
    pub fn earlier(&self) -> &[Entry] {
        self.replay.earlier()
    }

    /// Whether there is an answer to `question`.
    pub fn has_answered(&self, question: &Question) -> bool {
        self.replay.has_answered(question)
    }

    /// Whether the learner's present pass is out of date.
    pub fn is_superseded(&self) -> bool {
        self.is_superseded
    }

    /// Whether there are answers that the learner is still to be given.
    pub fn is_replaying(&self) -> bool {
        self.is_superseded || self.replay.has_unused()
    }

    /// A deliberate check gets only an answer that this pass has not had, or one slip would count twice.
    pub fn recall(&mut self, question: &Question, is_check: bool) -> Result<Recall, JournalError> {
        if self.is_superseded {
            return Ok(Recall::Superseded);
        }
        if let Some(Entry { number, exchange, .. }) = self.replay.recall(question, is_check) {
            self.last_given = *number;
            let grounds = exchange.grounds.clone();
            return Ok(Recall::Answered(Response { answer: exchange.answer, grounds }));
        }
        if self.replay.has_unused() {
            self.start_anew()?;
            return Ok(Recall::Superseded);
        }
        Ok(Recall::New)
    }

    /// Adds an answer.
    pub fn record(&mut self, exchange: Exchange) -> Result<(), JournalError> {
        self.add(exchange, None)
    }

    /// Adds an answer that nobody asked for. The learner starts again, with all the answers at hand.
    pub fn volunteer(&mut self, exchange: Exchange) -> Result<(), JournalError> {
        self.add(exchange, None)?;
        self.start_anew()
    }

    /// Takes back the answer that the learner got last, since it cannot use it.
    pub fn withdraw(&mut self) -> Result<(), JournalError> {
        // The next pass will come to that answer again, if it still counts.
        if self.is_superseded { Ok(()) } else { self.retract(self.last_given) }
    }

    /// Gives another answer in place of the one with `number`, or only takes that back. Gives the old
    /// one, if there is any.
    pub fn change(
        &mut self,
        number: u64,
        revision: impl Into<Revision>,
    ) -> Result<Option<Entry>, JournalError> {
        let Some(old) = self.replay.get(number).cloned() else { return Ok(None) };
        let question = old.exchange.question.clone();
        match revision.into().of(&old.exchange) {
            Some(Response { answer, grounds }) => {
                self.add(Exchange { question, answer, grounds }, Some(&old))?;
            }
            None => self.retract(number)?,
        }
        self.is_superseded = true;
        Ok(Some(old))
    }

    /// A pass that `has_finished` without using every answer is superseded too.
    pub fn end_pass(&mut self, has_finished: bool) -> Result<Pass, JournalError> {
        if has_finished && !self.is_superseded && self.replay.has_unused() {
            self.start_anew()?;
        }
        if !self.is_superseded {
            return Ok(Pass::Stands);
        }
        self.is_superseded = false;
        self.replay.rewind();
        Ok(Pass::Superseded)
    }

    /// A change is one line, so that a kill cannot come between its halves.
    fn add(&mut self, exchange: Exchange, replaced: Option<&Entry>) -> Result<(), JournalError> {
        let number = self.replay.next_number();
        if let Some(disk) = &mut self.disk {
            let mut line = Answered::new(number, &exchange, &disk.subject);
            line.replaces = replaced.map(|old| old.number);
            line.problem = disk.news.clone();
            disk.write(&Line::Answer(line.into()))?;
            disk.news = None;
        }
        if let Some(old) = replaced {
            self.replay.remove(old.number);
        }
        self.replay.push(Entry {
            number,
            place: replaced.map_or(number, |old| old.place),
            exchange,
        });
        self.last_given = number;
        Ok(())
    }

    fn retract(&mut self, number: u64) -> Result<(), JournalError> {
        self.write(&Line::Retraction { retract: number })?;
        self.replay.remove(number);
        Ok(())
    }

    fn start_anew(&mut self) -> Result<(), JournalError> {
        self.write(&Line::Anew { anew: true })?;
        self.replay.make_all_earlier();
        self.is_superseded = true;
        Ok(())
    }

    fn write(&mut self, line: &Line) -> Result<(), JournalError> {
        self.disk.as_mut().map_or(Ok(()), |disk| disk.write(line))
    }
}

impl Disk {
    fn write(&mut self, line: &Line) -> Result<(), JournalError> {
        if self.file.is_empty() {
            self.file.add(&Header::of(&self.subject))?;
        }
        self.file.add(line)
    }
}
