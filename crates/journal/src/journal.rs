//! Recalling, recording and changing answers, with each step on the disk before it counts.

use std::collections::HashMap;
use std::path::Path;

use querent_oracle::{Answer, Exchange, Question, Response};
use querent_vocabulary::Vocabulary;

use crate::error::JournalError;
use crate::file::JournalFile;
use crate::header::{Header, Subject};
use crate::line::{Answered, Line};
use crate::read::contents;
use crate::replay::{Entry, Replay};

/// The answers of a run.
#[derive(Default)]
pub struct Journal {
    replay: Replay,
    disk: Option<Disk>,
    /// The number of the answer that the learner got last.
    last_given: u64,
    /// By an answer's number, the one that it was changed from in this run.
    replaced: HashMap<u64, Exchange>,
    is_superseded: bool,
}

struct Disk {
    file: JournalFile,
    subject: Subject,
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
            replay.push(Entry { number, exchange });
        }
        replay.rewind();
        Self { replay, ..Self::default() }
    }

    /// Opens or makes a file, which no other run can write to until this is closed or dropped.
    pub fn open(path: &Path, subject: Subject) -> Result<Self, JournalError> {
        let (mut file, bytes) = JournalFile::open(path)?;
        let contents = contents(path, &bytes, &subject)?;
        file.keep(contents.length);
        Ok(Self { replay: contents.replay, disk: Some(Disk { file, subject }), ..Self::default() })
    }

    /// Starts from the answers in a file, and never changes it.
    pub fn read(path: &Path, subject: &Subject) -> Result<Self, JournalError> {
        let bytes = std::fs::read(path).map_err(|error| JournalError::Unreadable {
            path: path.to_owned(),
            cause: error.to_string(),
        })?;
        Ok(Self { replay: contents(path, &bytes, subject)?.replay, ..Self::default() })
    }

    /// Lets go of the file. The answers stay in memory.
    pub fn close(&mut self) {
        self.disk = None;
    }

    /// The answers that count, in order.
    pub fn entries(&self) -> &[Entry] {
        self.replay.entries()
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

    /// A deliberate check gets only an answer that this pass has not had, or one slip would count twice.
    pub fn recall(&mut self, question: &Question, is_check: bool) -> Result<Recall, JournalError> {
        if self.is_superseded {
            return Ok(Recall::Superseded);
        }
        if let Some(Entry { number, exchange }) = self.replay.recall(question, is_check) {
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
        let number = self.replay.next_number();
        self.write(|vocabulary| Line::Answer(Answered::new(number, &exchange, vocabulary).into()))?;
        self.replay.push(Entry { number, exchange });
        self.last_given = number;
        Ok(())
    }

    /// Takes back the answer that the learner got last, since it cannot use it.
    pub fn withdraw(&mut self) -> Result<(), JournalError> {
        // The next pass will come to that answer again, if it still counts.
        if self.is_superseded { Ok(()) } else { self.retract(self.last_given) }
    }

    /// Takes an answer back, and maybe gives another in its place. To take back a change restores the
    /// answer from before. Says whether there is an answer with that `number`.
    pub fn change(&mut self, number: u64, answer: Option<Answer>) -> Result<bool, JournalError> {
        let Some(entry) = self.entries().iter().find(|entry| entry.number == number) else {
            return Ok(false);
        };
        let old = entry.exchange.clone();
        self.retract(number)?;
        self.is_superseded = true;

        match answer {
            // Such as a "yes" about limits, without the numbers. So that question is put again.
            Some(answer) if old.question.needs_grounds(answer) => {}
            Some(answer) => {
                self.record(Exchange { question: old.question.clone(), answer, grounds: None })?;
                self.replaced.insert(self.last_given, old);
            }
            None => {
                if let Some(before) = self.replaced.remove(&number) {
                    self.record(before)?;
                }
            }
        }
        Ok(true)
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

    fn retract(&mut self, number: u64) -> Result<(), JournalError> {
        self.write(|_| Line::Retraction { retract: number })?;
        self.replay.remove(number);
        Ok(())
    }

    fn start_anew(&mut self) -> Result<(), JournalError> {
        self.write(|_| Line::Anew { anew: true })?;
        self.replay.make_all_earlier();
        self.is_superseded = true;
        Ok(())
    }

    fn write(&mut self, line: impl FnOnce(&Vocabulary) -> Line) -> Result<(), JournalError> {
        let Some(Disk { file, subject }) = &mut self.disk else { return Ok(()) };
        if file.is_empty() {
            file.add(&Header::of(subject))?;
        }
        file.add(&line(&subject.vocabulary))
    }
}
